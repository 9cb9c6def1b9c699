"""Doccano's JSONL export, of relations or of spans alone."""

from collections.abc import Iterator
from typing import Annotated, Any

import regex
from pydantic import AliasChoices, BaseModel, BeforeValidator, Field

from relspacy.annotation.records import RelationRecord
from relspacy.formats.offsets import Ruler, code_points, misfit, ruler, utf16
from relspacy.formats.record import Record
from relspacy.formats.schema import Id, SpellChecked, parse
from relspacy.formats.source import Source, located
from relspacy.formats.standoff import Standoff


class _Entity(BaseModel):
    id: Id | None = None
    start_offset: int
    end_offset: int
    label: Id


def _named(span: Any) -> Any:
    is_triple = isinstance(span, list) and len(span) == 3
    return (
        dict(zip(("start_offset", "end_offset", "label"), span, strict=True)) if is_triple else span
    )


class _Relation(BaseModel):
    from_id: Id
    to_id: Id
    type: Id


class _Example(SpellChecked):
    id: Id | None = None
    text: str = Field(validation_alias=AliasChoices("text", "data"))
    entities: list[Annotated[_Entity, BeforeValidator(_named)]] = Field(
        validation_alias=AliasChoices("entities", "label", "labels")
    )
    relations: list[_Relation] | None = None


def _graphemes(text: str) -> Ruler:
    return ruler((m.end(), len(m[0]), 1) for m in regex.finditer(r"\X", text) if len(m[0]) > 1)


# The editor counts UTF-16 units, or graphemes if the project says so; scripts count code points.
_UNITS = (utf16, code_points, _graphemes)


def read(source: Source) -> Iterator[Record]:
    examples = []
    for where, item in source.json_items:
        with located(where):
            examples.append((where, parse(_Example, item)))
    misfits = [_misfits(example) for _, example in examples]
    overall = [sum(column) for column in zip(*misfits, strict=True)]
    for (where, example), own in zip(examples, misfits, strict=True):
        ranks = list(zip(own, overall, strict=True))
        with located(where):
            yield _record(example, _UNITS[ranks.index(min(ranks))](example.text), source)


def _misfits(example: _Example) -> list[int]:
    """For each unit, how badly the spans fit the words. An export neither quotes nor says."""
    text = example.text
    if text.isascii() and "\r" not in text:
        return [0] * len(_UNITS)
    spans = [(entity.start_offset, entity.end_offset) for entity in example.entities]
    return [misfit(text, spans, measure(text)) for measure in _UNITS]


def _record(example: _Example, at: Ruler, source: Source) -> Record:
    document = Standoff(example.text, source)
    for number, entity in enumerate(example.entities):
        span_id = entity.id or f"e{number}"
        document.add_span(span_id, entity.label, at(entity.start_offset), at(entity.end_offset))
    for relation in example.relations or ():
        document.add_link(RelationRecord(relation.from_id, relation.type, relation.to_id))
    meta = {key: value for key, value in example.extra.items() if value != []}
    return document.record(example.id, has_relations=example.relations is not None, meta=meta)
