"""FREDA's sentences as Records, each judged for one relation.

Every marked entity is kept, dates and the like too. Only arguments have a known type.
"""

from collections.abc import Iterator
from itertools import combinations, product
from pathlib import Path
from typing import Any

import srsly

from recipes import facts
from relspacy.formats import Record

MEANINGS = {
    "alma_mater": facts.STUDENT._replace(denies=()),  # A student need not have graduated.
    "ceo_of": facts.CHIEF_EXECUTIVE,
    "child_of": facts.CHILD,
    "educated_at": facts.STUDENT,
    "employee_or_member_of": facts.EMPLOYEE_OR_MEMBER,
    "founded": facts.FOUNDER,
    "headquarters": facts.HEADQUARTERS,
    "nationality": facts.CITIZEN,
    "place_of_birth": facts.BIRTHPLACE,
    "place_of_death": facts.DEATH_PLACE,
    "place_of_residence": facts.RESIDENCE,
    "political_affiliation": facts.MEMBER,
    "sibling": facts.SIBLING,
    "spouse": facts.SPOUSE,
    "subsidiary_of": facts.SUBSIDIARY,
}
# These sentences are also in the held-out fifth of KnowledgeNet.
HELD_OUT = {("ceo_of", 338), ("founded", 66)}


def read(corpora: Path) -> list[Record]:
    return [
        record
        for name, meaning in MEANINGS.items()
        for number, row in enumerate(srsly.read_jsonl(corpora / "freda" / f"{name}.jsonl"), 1)
        if (name, number) not in HELD_OUT
        for record in _records(f"freda-{name}-{number}", row, meaning)
    ]


def _records(record_id: str, row: dict[str, Any], meaning: facts.Meaning) -> Iterator[Record]:
    text, subjects, objects = row["sentence"], row["subjects"], row["objects"]
    spans = {}
    for number, mentions in enumerate(row["entities"]):
        offsets = [(start, start + length) for start, length in mentions]
        words = {
            span: text[slice(*span)].strip().lower() for span in offsets if span[1] <= len(text)
        }
        if kept := [s for s, word in words.items() if word and word not in facts.RELATIVE_PRONOUNS]:
            spans[f"e{number}"] = kept
    # Some annotators listed both sides of a symmetric relation as its subjects.
    is_mutual = not objects and meaning in (facts.SIBLING, facts.SPOUSE)
    marked = combinations(subjects, 2) if is_mutual else product(subjects, objects)
    pairs = [(f"e{head}", f"e{tail}") for head, tail in marked] if row["response"] else []
    if any(end not in spans for pair in pairs for end in pair):
        return
    if pairs or (not row["response"] and meaning.denies):
        yield facts.fact_record(text, record_id, spans, meaning, pairs, exhaustive=True)
