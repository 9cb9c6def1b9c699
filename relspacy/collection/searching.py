"""Looks up an index's relations by the names of their entities. Imports no spaCy."""

import json
import sqlite3
from collections.abc import Iterator
from datetime import UTC, datetime
from difflib import get_close_matches
from functools import cache
from pathlib import Path

from relspacy.collection.dates import date_of, parse_dates
from relspacy.collection.fact import Fact
from relspacy.collection.index_file import fold, open_index

# An alias has a row for each document that uses it. This hops from one entity to the next.
_CALLED = """{0}(entity) AS (
    SELECT min(entity) FROM aliases WHERE alias = :{0}
    UNION ALL
    SELECT (SELECT min(entity) FROM aliases WHERE alias = :{0} AND entity > {0}.entity)
    FROM {0} WHERE entity IS NOT NULL
)"""
_SELECT = f"""
WITH RECURSIVE {_CALLED.format("one")}, {_CALLED.format("other")}
SELECT d.name, head_name, h.type, label, subtype, tail_name, t.type,
       score, symmetric, inferred, evidence, d.meta, h.key, t.key
FROM relations r
JOIN documents d ON d.id = r.document
JOIN entities h ON h.id = r.head
JOIN entities t ON t.id = r.tail
WHERE ({{names}})
  AND (:label IS NULL OR label = :label COLLATE NOCASE
       OR label || '/' || subtype = :label COLLATE NOCASE)
  AND (:subtype IS NULL OR subtype = :subtype COLLATE NOCASE)
  AND coalesce(score, 1) >= :min_score
ORDER BY coalesce(score, 1) DESC, d.name, r.rowid
"""
_ONE_NAME = _SELECT.format(names="head IN one OR tail IN one")
_TWO_NAMES = _SELECT.format(names="head IN one AND tail IN other OR head IN other AND tail IN one")
_UNDATED = datetime.max.replace(tzinfo=UTC)
_MOST_SUGGESTIONS = 5


def search(
    path: str | Path,
    name: str,
    other: str | None = None,
    *,
    label: str | None = None,
    subtype: str | None = None,
    min_score: float = 0.0,
    by_date: bool = False,
    date_format: str | None = None,
) -> list[Fact]:
    """The relations of one entity, or those between two, in either direction.

    The best come first, and with two names each document's stay together. `by_date` orders
    them by `meta.date`, the oldest first and the undated last.
    """
    values = {"one": fold(name), "other": other and fold(other), "min_score": min_score}
    values |= {"label": label, "subtype": subtype}
    with open_index(Path(path)) as db:
        rows = db.execute(_ONE_NAME if other is None else _TWO_NAMES, values)
        try:
            found = list(_facts(rows))
        except (json.JSONDecodeError, TypeError) as error:
            raise sqlite3.DatabaseError(error) from None
    if other is not None:
        documents = dict.fromkeys(fact.document for fact in found)
        ranks = {document: rank for rank, document in enumerate(documents)}
        found.sort(key=lambda fact: ranks[fact.document])
    if by_date:
        written = {date_of(fact.meta): fact.document for fact in found if date_of(fact.meta)}
        dates = parse_dates(written, date_format)
        found.sort(key=lambda fact: dates.get(date_of(fact.meta), _UNDATED))
    return found


def similar_names(path: str | Path, name: str) -> list[str] | None:
    """Names to try in place of one that the index does not know. None if it knows it."""
    folded = fold(name)
    with open_index(Path(path)) as db:
        if db.execute("SELECT 1 FROM aliases WHERE alias = ?", (folded,)).fetchone():
            return None
        query = "SELECT DISTINCT alias FROM aliases WHERE instr(alias, ?) LIMIT 5000"
        longer = [alias for (alias,) in db.execute(query, (folded,))]
        alike = longer or [alias for (alias,) in db.execute(query, (folded[:3],))]
    return get_close_matches(folded, alike, _MOST_SUGGESTIONS, cutoff=0 if longer else 0.7)


def _facts(rows: sqlite3.Cursor) -> Iterator[Fact]:
    parse_meta = cache(json.loads)
    for *fields, symmetric, inferred, evidence, meta, head_key, tail_key in rows:
        yield Fact._make(
            (
                *fields,
                bool(symmetric),
                bool(inferred),
                evidence,
                parse_meta(meta),
                head_key,
                tail_key,
            )
        )
