"""DocRED and Re-DocRED: sentences of tokens, entities as sets of mentions, facts by index."""

from collections.abc import Iterator
from itertools import accumulate, pairwise
from typing import TypeVar

from pydantic import BaseModel, Field

from relspacy.annotation.records import EntityRecord, MentionRecord, Offsets, RelationRecord
from relspacy.errors import RelspacyError
from relspacy.formats.checks import checked
from relspacy.formats.grouping import commonest
from relspacy.formats.record import Record
from relspacy.formats.schema import Id, SpellChecked, parse
from relspacy.formats.source import Source, located
from relspacy.formats.words import join_words, not_empty, word_span

T = TypeVar("T")


class _Mention(BaseModel):
    type: str
    sent_id: int
    pos: tuple[int, int]


class _Fact(BaseModel):
    h: int
    t: int
    r: Id
    evidence: list[int] = Field(default_factory=list)


class _Document(SpellChecked):
    title: Id | None = None
    sents: list[list[str]]
    vertices: list[list[_Mention]] = Field(alias="vertexSet")
    labels: list[_Fact] | None = None


def read(source: Source) -> Iterator[Record]:
    for where, item in source.json_items:
        with located(where):
            yield checked(_record(parse(_Document, item)))


def _record(document: _Document) -> Record:
    text, tokens = join_words([word for sentence in document.sents for word in sentence])
    edges = accumulate(map(len, document.sents), initial=0)
    sentences = [tokens[first:stop] for first, stop in pairwise(edges)]
    spans = [(words[0][0], words[-1][1]) if words else (0, 0) for words in sentences]
    entities = [_entity(f"e{n}", vertex, sentences) for n, vertex in enumerate(document.vertices)]
    relations = [
        RelationRecord(
            _item("entity", entities, fact.h).id,
            fact.r,
            _item("entity", entities, fact.t).id,
            evidence=tuple(not_empty([_item("sentence", spans, n) for n in fact.evidence])),
        )
        for fact in document.labels or ()
    ]
    return Record(
        text,
        document.title,
        entities,
        None if document.labels is None else relations,
        not_empty(tokens),
        not_empty(spans),
        meta=document.extra,
    )


def _entity(entity_id: str, vertex: list[_Mention], sentences: list[list[Offsets]]) -> EntityRecord:
    if not vertex:
        raise RelspacyError(f"the entity {entity_id!r} has no mentions")
    spans = sorted(word_span(_item("sentence", sentences, m.sent_id), *m.pos) for m in vertex)
    mentions = tuple(MentionRecord(start, end) for start, end in spans)
    return EntityRecord(entity_id, commonest([mention.type for mention in vertex]), mentions)


def _item(what: str, items: list[T], index: int) -> T:
    if not 0 <= index < len(items):
        raise RelspacyError(f"there is no {what} {index}: the document has {len(items)}")
    return items[index]
