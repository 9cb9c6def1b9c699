from datetime import date

import pytest

from relspacy.collection.dates import parse_dates
from relspacy.errors import RelspacyError


def days(*written, pattern=None):
    return [moment.date() for moment in parse_dates(dict.fromkeys(written, "d1"), pattern).values()]


@pytest.mark.parametrize(
    "written",
    [
        "2024-09-03",
        "2024-09-03T10:00:00+02:00",
        "2024/9/3",
        "03.09.2024 14:30",
        "3rd September 2024",
        "Sept. 3, 2024",
        "Tuesday, September 3, 2024",
        "Tue, 03 Sep 2024 10:00:00 GMT",
        "03-Sep-24",
    ],
)
def test_dates_are_ordered_by_their_meaning_not_their_spelling(written):
    assert days(written) == [date(2024, 9, 3)]


def test_day_or_month_first_is_never_guessed():
    with pytest.raises(RelspacyError, match="'01/02/2024' of the document 'd1' may start"):
        days("01/02/2024")
    assert days("01/02/2024", pattern="%d/%m/%Y") == [date(2024, 2, 1)]
    assert days("01/02/2024", "25/03/2024")[0] == date(2024, 2, 1)
    assert days("01/02/2024", "3/25/2024 1:05 PM")[0] == date(2024, 1, 2)


@pytest.mark.parametrize("written", [["last week"], ["25/03/2024", "03/25/2024"]])
def test_an_unreadable_date_is_named(written):
    with pytest.raises(RelspacyError, match=f"Cannot read the date '{written[-1]}'"):
        days(*written)
