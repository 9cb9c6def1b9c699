"""SpERT's JSON, as for CoNLL04, SciERC and ADE: one sentence of tokens a record."""

from collections.abc import Iterator

from pydantic import BaseModel, Field

from relspacy.annotation.records import RelationRecord
from relspacy.formats.record import Record
from relspacy.formats.schema import Id, SpellChecked, parse
from relspacy.formats.source import Source, located
from relspacy.formats.standoff import Standoff
from relspacy.formats.words import join_words, not_empty, word_span


class _Entity(BaseModel):
    type: str
    start: int
    end: int


class _Relation(BaseModel):
    type: str
    head: int
    tail: int


class _Sentence(SpellChecked):
    id: Id | None = Field(None, alias="orig_id")
    tokens: list[str]
    entities: list[_Entity]
    relations: list[_Relation] | None = None


def read(source: Source) -> Iterator[Record]:
    for where, item in source.json_items:
        with located(where):
            sentence = parse(_Sentence, item)
            text, tokens = join_words(sentence.tokens)
            document = Standoff(text, source)
            for number, entity in enumerate(sentence.entities):
                document.add_span(
                    str(number), entity.type, *word_span(tokens, entity.start, entity.end)
                )
            for relation in sentence.relations or ():
                document.add_link(
                    RelationRecord(str(relation.head), relation.type, str(relation.tail))
                )
            yield document.record(
                sentence.id,
                has_relations=sentence.relations is not None,
                tokens=not_empty(tokens),
                sentences=not_empty([(0, len(text))]),
                meta=sentence.extra,
            )
