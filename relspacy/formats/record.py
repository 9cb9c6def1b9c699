"""The one record type that every format is read into and written from."""

from dataclasses import dataclass, field
from typing import Any

from relspacy.annotation.records import EntityRecord, Offsets, RelationRecord, Scope

UNTYPED = "ENTITY"  # The type of an entity to which its file gives none.


@dataclass(frozen=True)
class Record:
    """One document. `None` means not annotated, and an empty list annotated with none."""

    text: str
    id: str | None = None
    entities: list[EntityRecord] | None = None
    relations: list[RelationRecord] | None = None
    tokens: list[Offsets] | None = None
    sentences: list[Offsets] | None = None
    scope: Scope = field(default_factory=Scope)
    meta: dict[str, Any] = field(default_factory=dict)
