"""Doccano's JSONL export, of relations or of spans alone."""

from collections.abc import Iterator
from typing import Annotated, Any

import regex
from pydantic import AliasChoices, BaseModel, BeforeValidator, Field, StrictInt

from relspacy.annotation.records import RelationRecord
from relspacy.formats.offsets import Ruler, code_points, ruler, utf16
from relspacy.formats.record import Record
from relspacy.formats.schema import Id, SpellChecked, parse
from relspacy.formats.source import Source, located
from relspacy.formats.standoff import Standoff

_WORD_EDGE = regex.compile(r"\b")


class _Entity(BaseModel):
    id: Id | None = None
    start_offset: StrictInt
    end_offset: StrictInt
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
    fits = [_edges_on_words(example) for _, example in examples]
    overall = [sum(column) for column in zip(*fits, strict=True)]
    for (where, example), fit in zip(examples, fits, strict=True):
        ranks = list(zip(fit, overall, strict=True))
        with located(where):
            yield _record(example, _UNITS[ranks.index(max(ranks))](example.text), source)


def _edges_on_words(example: _Example) -> list[int]:
    """For each unit, how well the spans fit the words. An export neither quotes nor says."""
    text = example.text
    if text.isascii() and "\r" not in text:
        return [0] * len(_UNITS)

    def fit(start: int, end: int) -> int:
        if not 0 <= start < end <= len(text):
            return -2
        edges = ((start, text[start]), (end, text[end - 1]))
        return sum(bool(_WORD_EDGE.match(text, at)) and not inner.isspace() for at, inner in edges)

    rulers = (measure(text) for measure in _UNITS)
    return [
        sum(fit(at(e.start_offset), at(e.end_offset)) for e in example.entities) for at in rulers
    ]


def _record(example: _Example, at: Ruler, source: Source) -> Record:
    document = Standoff(example.text, source)
    for number, entity in enumerate(example.entities):
        span_id = entity.id or f"e{number}"
        document.add_span(span_id, entity.label, at(entity.start_offset), at(entity.end_offset))
    for relation in example.relations or ():
        document.add_link(RelationRecord(relation.from_id, relation.type, relation.to_id))
    meta = {key: value for key, value in example.extra.items() if value != []}
    return document.record(example.id, has_relations=example.relations is not None, meta=meta)
