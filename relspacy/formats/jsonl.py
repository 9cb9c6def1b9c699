"""relspacy's own format: one JSON record a line."""

import json
from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from pathlib import Path
from typing import Any

from pydantic import FiniteFloat

from relspacy.annotation.records import NAME, EntityRecord, MentionRecord, RelationRecord, Scope
from relspacy.errors import RelspacyError
from relspacy.formats.checks import check_mention, checked
from relspacy.formats.record import Record
from relspacy.formats.schema import Id, SpellChecked, near_miss, parse
from relspacy.formats.source import Source, located

_Offsets = tuple[int, int]


class _Part(SpellChecked):
    def meant_by(self, key: str, value: Any, absent: Collection[str]) -> str | None:
        return near_miss(key, absent)


class _Mention(_Part):
    start: int
    end: int
    text: str | None = None
    kind: str | None = None
    score: FiniteFloat | None = None


class _Entity(_Part):
    id: Id
    label: str
    mentions: list[_Mention]
    name: str | None = None


class _Relation(_Part):
    head: Id
    label: str
    tail: Id
    subtype: str | None = None
    score: FiniteFloat | None = None
    evidence: tuple[_Offsets, ...] | None = None
    symmetric: bool = False
    inferred: bool = False  # Written for readers of the file; it follows from the premises.
    premises: tuple[tuple[Id, str, Id], ...] = ()


class _Scope(_Part):
    labels: tuple[str, ...] | None = None
    pairs: tuple[tuple[Id, Id], ...] | None = None
    complete: bool = True


class _Document(SpellChecked):
    text: str
    id: Id | None = None
    entities: list[_Entity] | None = None
    relations: list[_Relation] | None = None
    tokens: list[_Offsets] | None = None
    sentences: list[_Offsets] | None = None
    scope: _Scope | None = None
    meta: dict[str, Any] | None = None


def read(source: Source) -> Iterator[Record]:
    for where, item in source.json_items:
        with located(where):
            yield record_from_json(item, source.skipped)


def write(records: Iterable[Record], path: Path, lost: Counter[str]) -> None:
    with path.open("w", encoding="utf-8", newline="\n") as file:
        for record in records:
            file.write(json.dumps(record_to_json(record), ensure_ascii=False) + "\n")


def record_from_json(data: Any, skipped: Counter[str] | None = None) -> Record:
    """A checked record. The document's unknown keys go to `meta`; others count as `skipped`."""
    document = parse(_Document, data)
    text, scope, meta = document.text, document.scope, document.meta or {}
    for key in document.extra.keys() & meta.keys():
        if document.extra[key] != meta[key]:
            raise RelspacyError(f"the key {key!r} has one value in 'meta' and another beside it")
    if skipped is not None:
        mentions = [mention for entity in document.entities or () for mention in entity.mentions]
        parts = (*mentions, *(document.entities or ()), *(document.relations or ()))
        skipped.update(f"values of the unknown key {key!r}" for p in parts for key in p.extra)
    record = Record(
        text,
        document.id,
        None if document.entities is None else [_entity(e, text) for e in document.entities],
        None if document.relations is None else [_relation(r) for r in document.relations],
        document.tokens,
        document.sentences,
        Scope(scope.labels, scope.pairs, scope.complete) if scope else Scope(),
        meta | document.extra,
    )
    return checked(record)


def record_to_json(record: Record) -> dict[str, Any]:
    """The record as plain lists and dicts, without the keys that have their default."""
    text, entities, relations = record.text, record.entities, record.relations
    labels, pairs, complete = record.scope
    scope = _present(
        labels=None if labels is None else list(labels),
        pairs=_lists(pairs),
        complete=None if complete else False,
    )
    return _present(
        id=record.id,
        text=text,
        entities=None if entities is None else [_entity_json(e, text) for e in entities],
        relations=None if relations is None else [_relation_json(r) for r in relations],
        sentences=_lists(record.sentences),
        tokens=_lists(record.tokens),
        scope=scope or None,
        meta=record.meta or None,
    )


def _entity(entity: _Entity, text: str) -> EntityRecord:
    for mention in entity.mentions:
        check_mention(text, mention.start, mention.end, mention.text)
    mentions = tuple(
        MentionRecord(m.start, m.end, m.kind or NAME, 1.0 if m.score is None else m.score)
        for m in entity.mentions
    )
    return EntityRecord(entity.id, entity.label, mentions, entity.name)


def _relation(r: _Relation) -> RelationRecord:
    return RelationRecord(
        r.head, r.label, r.tail, r.subtype, r.score, r.evidence or (), r.symmetric, r.premises
    )


def _entity_json(entity: EntityRecord, text: str) -> dict[str, Any]:
    mentions = [
        {"start": start, "end": end, "text": text[start:end], "kind": kind}
        | ({} if score == 1 else {"score": score})
        for start, end, kind, score in entity.mentions
    ]
    return _present(id=entity.id, label=entity.label, name=entity.name, mentions=mentions)


def _relation_json(relation: RelationRecord) -> dict[str, Any]:
    return _present(
        head=relation.head,
        label=relation.label,
        tail=relation.tail,
        subtype=relation.subtype,
        score=relation.score,
        evidence=_lists(relation.evidence) or None,
        symmetric=relation.symmetric or None,
        inferred=bool(relation.premises) or None,
        premises=_lists(relation.premises) or None,
    )


def _lists(rows: Iterable[Iterable[Any]] | None) -> list[list[Any]] | None:
    return None if rows is None else list(map(list, rows))


def _present(**fields: Any) -> dict[str, Any]:
    return {key: value for key, value in fields.items() if value is not None}
