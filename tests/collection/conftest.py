from dataclasses import replace

import pytest

from relspacy.formats.markup import parse_markup

NEWS = """\
# founding
[Marie Curie|c:PERSON] founded the [Radium Institute|r:ORGANIZATION]. [Curie|c] led {it|r}.
[Smith|s:PERSON] works for {the company|x:ORGANIZATION}.
> c role/founder r
> c role/leader r
> s role/employee x
# visit
[MARIE CURIE|c:PERSON] left the [Radium Institute|r:ORGANIZATION] for the [U.S.|u:GPE]
[Smith|s:PERSON] works for {the company|x:ORGANIZATION}.
> c role/employee r
> c at/located u
> s role/employee x
# both-named
[Marie Curie|c:PERSON] lived in [Paris|p:GPE]. The [Radium Institute|r:ORGANIZATION] is closed.
> c at/residence p
# hospice
[Marie Curie|c:ORGANIZATION] is based in [Málaga|m:GPE].
> c at/based m
"""
SCORES = {
    "founding": [0.9, 0.5, 0.6],
    "visit": [0.7, 0.8, 0.6],
    "both-named": [0.95],
    "hospice": [0.4],
}
DATES = {"founding": "3 May 1909", "visit": "1921-05-11", "both-named": "November 7, 1891"}


@pytest.fixture
def news():
    return [
        replace(
            record,
            relations=[
                relation._replace(score=score)
                for relation, score in zip(record.relations, SCORES[record.id], strict=True)
            ],
            meta={"date": DATES[record.id]} if record.id in DATES else {},
        )
        for record in parse_markup(NEWS)
    ]
