"""What users see: `Mention`, `Entity` and `Relation`, bound to the text of a Doc."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from spacy.tokens import Doc, Span

from relspacy.annotation.records import NAME, Triple


@dataclass(frozen=True, repr=False)
class Mention:
    """One place where the text refers to an entity."""

    doc: Doc = field(compare=False)
    start_char: int
    end_char: int
    text: str
    kind: str = NAME
    score: float = 1.0

    @classmethod
    def from_span(cls, span: Span, *, kind: str = NAME, score: float = 1.0) -> "Mention":
        return cls(span.doc, span.start_char, span.end_char, span.text, kind, score)

    @property
    def span(self) -> Span:
        """The tokens that cover the mention."""
        return covering_span(self.doc, self.start_char, self.end_char)

    def __str__(self) -> str:
        return self.text

    def __repr__(self) -> str:
        return f"Mention({self.text!r}, {self.start_char}:{self.end_char}, {self.kind})"


@dataclass(frozen=True, repr=False)
class Entity:
    """A person, organization, place or the like, with all of its mentions in one document."""

    id: str
    label: str
    name: str
    mentions: tuple[Mention, ...]

    @classmethod
    def from_spans(cls, label: str, spans: Iterable[Span], *, id: str | None = None) -> "Entity":
        """An entity named by its longest span. The default id comes from its first one."""
        mentions = tuple(map(Mention.from_span, spans))
        name = max((mention.text for mention in mentions), key=len, default="")
        offsets = "".join(f":{first.start_char}-{first.end_char}" for first in mentions[:1])
        return cls(id or label + offsets, label, name, mentions)

    def __str__(self) -> str:
        return self.name

    def __repr__(self) -> str:
        return f"Entity({self.name!r}, {self.label})"


@dataclass(frozen=True, repr=False)
class Relation:
    """A fact about two entities, with the sentences that state it, the best first."""

    head: Entity
    label: str
    tail: Entity
    subtype: str | None = None
    score: float | None = None
    evidence: tuple[Span, ...] = field(default=(), compare=False)
    symmetric: bool = False
    premises: tuple[Triple, ...] = ()

    @property
    def inferred(self) -> bool:
        """Whether a rule derived it from other facts, whose sentences are then its evidence."""
        return bool(self.premises)

    def __str__(self) -> str:
        label = f"{self.label}/{self.subtype}" if self.subtype else self.label
        return f"{self.head} {'<' if self.symmetric else ''}-[{label}]-> {self.tail}"

    def __repr__(self) -> str:
        score = "" if self.score is None else f", {self.score:.2f}"
        return f"Relation({self}{score})"


def covering_span(doc: Doc, start: int, end: int) -> Span:
    span = doc.char_span(start, end, alignment_mode="expand")
    return doc[0:0] if span is None else span
