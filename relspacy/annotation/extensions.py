"""`doc._.entities` and `doc._.relations`: getters and setters over the stored records."""

from collections import Counter
from collections.abc import Iterable

from spacy.tokens import Doc

from relspacy.annotation import store
from relspacy.annotation.records import KINDS, EntityRecord, MentionRecord, RelationRecord
from relspacy.annotation.views import Entity, Mention, Relation, covering_span
from relspacy.errors import RelspacyError


def get_entities(doc: Doc) -> tuple[Entity, ...]:
    text = doc.text
    return tuple(
        Entity(
            record.id,
            record.label,
            record.name_in(text),
            tuple(
                Mention(doc, start, end, text[start:end], kind, score)
                for start, end, kind, score in record.mentions
            ),
        )
        for record in store.read_entities(doc)
    )


def set_entities(doc: Doc, entities: Iterable[Entity]) -> None:
    """Give the Doc its entities. Relations between those that remain are kept."""
    text = doc.text
    records = [_entity_record(entity, text) for entity in entities]
    ids = Counter(record.id for record in records)
    if repeated := [entity_id for entity_id, count in ids.items() if count > 1]:
        raise RelspacyError(f"Two entities have the id {repeated[0]!r}.")
    annotated, relations = store.has_relations(doc), store.read_relations(doc)
    store.write_entities(doc, records, given=True)
    if annotated:
        store.write_relations(doc, (r for r in relations if r.head in ids and r.tail in ids))


def get_relations(doc: Doc) -> tuple[Relation, ...]:
    records = store.read_relations(doc)
    entities = {entity.id: entity for entity in get_entities(doc)} if records else {}
    return tuple(
        Relation(
            entities[record.head],
            record.label,
            entities[record.tail],
            record.subtype,
            record.score,
            tuple(covering_span(doc, start, end) for start, end in record.evidence),
            record.symmetric,
            record.premises,
        )
        for record in records
    )


def set_relations(doc: Doc, relations: Iterable[Relation]) -> None:
    ids = {entity.id for entity in store.read_entities(doc)}
    store.write_relations(doc, [_relation_record(relation, ids) for relation in relations])


def register_extensions() -> None:
    """Add the extensions. Where another library owns a name, it keeps it."""
    if not Doc.has_extension(store.EXTENSION):
        Doc.set_extension(store.EXTENSION, default=None)
    if not Doc.has_extension("entities"):
        Doc.set_extension("entities", getter=get_entities, setter=set_entities)
    if not Doc.has_extension("relations"):
        Doc.set_extension("relations", getter=get_relations, setter=set_relations)


def _entity_record(entity: Entity, text: str) -> EntityRecord:
    if not isinstance(entity, Entity):
        raise RelspacyError(f"Expected an Entity, got {entity!r}. Try Entity.from_spans.")
    if not entity.mentions:
        raise RelspacyError(f"The entity {entity.id!r} has no mentions.")
    for mention in entity.mentions:
        if not mention.text.strip() or text[mention.start_char : mention.end_char] != mention.text:
            raise RelspacyError(f"{mention!r} is not part of this Doc's text.")
        if mention.kind not in KINDS:
            raise RelspacyError(f"{mention!r} must be of one of the kinds {', '.join(KINDS)}.")
    mentions = (MentionRecord(m.start_char, m.end_char, m.kind, m.score) for m in entity.mentions)
    return EntityRecord(entity.id, entity.label, tuple(mentions), entity.name)


def _relation_record(relation: Relation, entity_ids: set[str]) -> RelationRecord:
    if not isinstance(relation, Relation):
        raise RelspacyError(f"Expected a Relation, got {relation!r}.")
    for entity in (relation.head, relation.tail):
        if entity.id not in entity_ids:
            raise RelspacyError(f"{entity!r} is not in doc._.entities. Set the entities first.")
    return RelationRecord(
        relation.head.id,
        relation.label,
        relation.tail.id,
        relation.subtype,
        None if relation.score is None else float(relation.score),
        tuple((span.start_char, span.end_char) for span in relation.evidence),
        relation.symmetric,
        relation.premises,
    )
