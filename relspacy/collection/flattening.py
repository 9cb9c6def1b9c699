"""Turns annotated documents into facts."""

from collections.abc import Iterator

from relspacy.annotation.records import EntityRecord
from relspacy.collection.fact import Fact
from relspacy.display.evidence import passages
from relspacy.display.identity import merge_key
from relspacy.display.page import Documents, as_records
from relspacy.formats import Record

_MOST_PASSAGES = 3


def facts(docs: Documents) -> Iterator[Fact]:
    """Every relation of some Docs or records. A document with no id goes by its number."""
    for number, record in enumerate(as_records(docs), 1):
        yield from record_facts(record, str(number) if record.id is None else record.id)


def record_facts(record: Record, document: str) -> Iterator[Fact]:
    text = record.text
    entities = {
        entity.id: (entity, entity.name_in(text), entity_key(text, entity, document))
        for entity in related_entities(record)
    }
    for relation in record.relations or ():
        head, head_name, head_key = entities[relation.head]
        tail, tail_name, tail_key = entities[relation.tail]
        evidence = passages(text, relation, head, tail)[:_MOST_PASSAGES]
        yield Fact(
            document,
            head_name,
            head.label,
            relation.label,
            relation.subtype,
            tail_name,
            tail.label,
            None if relation.score is None else round(relation.score, 4),
            relation.symmetric,
            bool(relation.premises),
            " … ".join(" ".join(text[start:end].split()) for start, end in evidence),
            record.meta,
            head_key,
            tail_key,
        )


def related_entities(record: Record) -> list[EntityRecord]:
    ids = {end for relation in record.relations or () for end in (relation.head, relation.tail)}
    return [entity for entity in record.entities or () if entity.id in ids]


def entity_key(text: str, entity: EntityRecord, document: str) -> str:
    return merge_key(text, entity) or repr((document, entity.id))
