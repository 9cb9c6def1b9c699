"""Reads and writes a Doc's annotations. No other code touches `Doc.user_data`.

They are kept as nested tuples with character offsets, which survive every kind of
serializing and retokenizing.
"""

from collections.abc import Iterable
from typing import Any

from spacy.tokens import Doc

from relspacy.annotation.records import EntityRecord, MentionRecord, RelationRecord, Scope
from relspacy.errors import RelspacyError

FORMAT_VERSION = 1
EXTENSION = "relspacy"
_KEY: Any = ("._.", EXTENSION, None, None)  # Where spaCy keeps `doc._.relspacy`.


def _stored(doc: Doc) -> dict[str, Any]:
    stored = doc.user_data.get(_KEY) or {"version": FORMAT_VERSION}
    if stored["version"] > FORMAT_VERSION:
        raise RelspacyError(
            f"This Doc's annotations have format {stored['version']}, and this relspacy reads "
            f"up to {FORMAT_VERSION}. Upgrade relspacy."
        )
    return stored


def _update(doc: Doc, **fields: Any) -> None:
    doc.user_data[_KEY] = _stored(doc) | fields


def has_entities(doc: Doc) -> bool:
    """Whether the Doc was annotated for entities, even if with none."""
    return _stored(doc).get("entities") is not None


def has_given_entities(doc: Doc) -> bool:
    """Whether the entities came from a user or a corpus, so that no component may change them."""
    return has_entities(doc) and _stored(doc)["given"]


def has_relations(doc: Doc) -> bool:
    """Whether the Doc was annotated for relations, even if with none."""
    return _stored(doc).get("relations") is not None


def entity_rows(doc: Doc) -> tuple[tuple[Any, ...], ...]:
    """The entities as bare tuples in `EntityRecord`'s field order, for tight loops."""
    return _stored(doc).get("entities") or ()


def read_entities(doc: Doc) -> list[EntityRecord]:
    return [
        EntityRecord(entity_id, label, tuple(map(MentionRecord._make, mentions)), name)
        for entity_id, label, mentions, name in entity_rows(doc)
    ]


def write_entities(doc: Doc, entities: Iterable[EntityRecord], *, given: bool) -> None:
    """Replace the entities. The relations go too, as they refer to the old ones."""
    rows = tuple(
        (
            entity.id,
            entity.label,
            tuple((int(m.start), int(m.end), m.kind, float(m.score)) for m in entity.mentions),
            entity.name,
        )
        for entity in entities
    )
    write_entity_rows(doc, rows, given=given)


def write_entity_rows(doc: Doc, rows: tuple[tuple[Any, ...], ...], *, given: bool) -> None:
    """As `write_entities`, from bare tuples of Python's own numbers and strings."""
    _update(doc, entities=rows, given=given, relations=None)


def read_relations(doc: Doc) -> list[RelationRecord]:
    return [
        RelationRecord(*fields, _tuples(evidence), symmetric, _tuples(premises))  # type: ignore[call-arg]
        for *fields, evidence, symmetric, premises in _stored(doc).get("relations") or ()
    ]


def write_relations(doc: Doc, relations: Iterable[RelationRecord]) -> None:
    _update(doc, relations=tuple(map(tuple, relations)))


def read_scope(doc: Doc) -> Scope:
    labels, pairs, complete = _stored(doc).get("scope") or Scope()
    return Scope(
        None if labels is None else tuple(labels),
        None if pairs is None else _tuples(pairs),
        complete,
    )


def write_scope(doc: Doc, scope: Scope) -> None:
    _update(doc, scope=tuple(scope))


def read_identity(doc: Doc) -> tuple[str | None, dict[str, Any]]:
    """The document's id and its `meta`."""
    stored = _stored(doc)
    return stored.get("id"), stored.get("meta") or {}


def write_identity(doc: Doc, document_id: str | None, meta: dict[str, Any]) -> None:
    _update(doc, id=document_id, meta=meta)


def read_source(doc: Doc) -> str:
    """The name of the corpus that a training document came from."""
    return _stored(doc).get("source", "")


def write_source(doc: Doc, source: str) -> None:
    _update(doc, source=source)


def _tuples(rows: Iterable[Iterable[Any]]) -> tuple[Any, ...]:
    # A trip through JSON turns tuples into lists.
    return tuple(map(tuple, rows))
