"""Annotations as plain data. Offsets count code points, end exclusive."""

from typing import NamedTuple

Offsets = tuple[int, int]
Triple = tuple[str, str, str]

NAME, NOMINAL, PRONOUN = KINDS = ("name", "nominal", "pronoun")


class MentionRecord(NamedTuple):
    start: int
    end: int
    kind: str = NAME
    score: float = 1.0  # How sure co-reference is that this mention belongs to its entity.


class EntityRecord(NamedTuple):
    id: str
    label: str
    mentions: tuple[MentionRecord, ...]
    name: str | None = None

    def name_in(self, text: str) -> str:
        """The given name, or else the longest mention of the most telling kind."""
        if self.name is not None:
            return self.name
        best = min(self.mentions, key=lambda m: (KINDS.index(m.kind), m.start - m.end))
        return " ".join(text[best.start : best.end].split())


class RelationRecord(NamedTuple):
    head: str
    label: str
    tail: str
    subtype: str | None = None
    score: float | None = None
    evidence: tuple[Offsets, ...] = ()
    symmetric: bool = False
    premises: tuple[Triple, ...] = ()  # The facts from which a rule inferred this one.


class Scope(NamedTuple):
    """What a document's annotators looked for. Outside it, silence does not mean unrelated."""

    labels: tuple[str, ...] | None = None  # None: every label of its corpus.
    pairs: tuple[tuple[str, str], ...] | None = None  # Entity ids, in either order. None: all.
    complete: bool = True  # False: true relations are often left out.
