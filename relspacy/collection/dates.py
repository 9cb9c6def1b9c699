"""Reads `meta.date` as people and spreadsheets write it, and never guesses day or month."""

import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from typing import Any

from relspacy.errors import RelspacyError

_WITH_WORDS = ("%d %B %Y", "%B %d %Y", "%B %Y", "%A %d %B %Y", "%A %B %d %Y")
_DAYS = (
    *("%Y", "%Y-%m", "%Y-%m-%d", "%Y/%m/%d", "%d.%m.%Y", "%d-%b-%Y", "%d-%b-%y"),
    *_WITH_WORDS,
    *(pattern.replace("%B", "%b").replace("%A", "%a") for pattern in _WITH_WORDS),
)
_DAY_FIRST = ("%d/%m/%Y", "%d/%m/%y", "%d-%m-%Y")
_MONTH_FIRST = ("%m/%d/%Y", "%m/%d/%y", "%m-%d-%Y")
_TIMES = (" %H:%M", " %H:%M:%S", " %I:%M %p", " %I:%M:%S %p")
_ORNAMENT = re.compile(r",|(?<=\d)(?:st|nd|rd|th)\b|(?<=[A-Za-z]{3})\.|(?<=Sep)t\b\.?")


def date_of(meta: Mapping[str, Any]) -> str:
    values = (value for key, value in meta.items() if key.lower() == "date" and value is not None)
    return str(next(values, "")).strip()


def parse_dates(documents: Mapping[str, str], pattern: str | None = None) -> dict[str, datetime]:
    """The moment for each written date. `documents` maps it to a document that has it."""
    moments: dict[str, datetime | None]
    if pattern is not None:
        moments = {written: _first_match(written, [pattern]) for written in documents}
    else:
        moments = {written: _unambiguous(written) for written in documents}
        moments |= _by_one_order([w for w, moment in moments.items() if not moment], documents)
    dates = {}
    for written, moment in moments.items():
        if moment is None:
            raise RelspacyError(
                f"Cannot read the date {written!r} of the document {documents[written]!r}. "
                "Give its pattern, as in --date-format %d/%m/%Y."
            )
        dates[written] = moment if moment.tzinfo else moment.replace(tzinfo=UTC)
    return dates


def _unambiguous(written: str) -> datetime | None:
    with suppress(ValueError):
        return datetime.fromisoformat(written)
    if moment := _in_any(written, _DAYS):
        return moment
    with suppress(ValueError):
        return parsedate_to_datetime(written)
    return None


def _by_one_order(dates: list[str], documents: Mapping[str, str]) -> dict[str, datetime | None]:
    """25/03/2024 settles how 01/02/2024 is to be read."""
    one, other = ({w: _in_any(w, order) for w in dates} for order in (_DAY_FIRST, _MONTH_FIRST))
    if all(one.values()) and all(other.values()) and one != other:
        written = next(written for written in dates if one[written] != other[written])
        raise RelspacyError(
            f"The date {written!r} of the document {documents[written]!r} may start with the day "
            "or with the month. Give --date-format %d/%m/%Y or --date-format %m/%d/%Y."
        )
    return max(one, other, key=lambda moments: sum(map(bool, moments.values())))


def _in_any(written: str, days: Iterable[str]) -> datetime | None:
    times = _TIMES if ":" in written else ("",)
    return _first_match(_ORNAMENT.sub("", written), (day + time for day in days for time in times))


def _first_match(written: str, patterns: Iterable[str]) -> datetime | None:
    for pattern in patterns:
        with suppress(ValueError):
            return datetime.strptime(written, pattern)
    return None
