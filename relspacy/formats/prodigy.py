"""Prodigy's `db-out`: a task a line, with tokens, spans and relations."""

from collections.abc import Iterator
from typing import Any, Literal

from pydantic import BaseModel

from relspacy.annotation.records import Offsets, RelationRecord
from relspacy.errors import RelspacyError
from relspacy.formats.checks import same_words
from relspacy.formats.offsets import Ruler, code_points, fitting_ruler, utf16
from relspacy.formats.record import UNTYPED, Record
from relspacy.formats.schema import Id, SpellChecked, parse
from relspacy.formats.source import Source, located, shown
from relspacy.formats.standoff import Standoff
from relspacy.formats.words import not_empty


class _Token(BaseModel):
    start: int
    end: int
    text: str | None = None


class _Span(_Token):
    label: str | None = None
    token_start: int | None = None
    token_end: int | None = None  # Inclusive.


class _LabelledSpan(_Span):
    label: str


class _Relation(BaseModel):
    label: str
    head: int | None = None
    child: int | None = None
    head_span: _Span | None = None
    child_span: _Span | None = None


class _Task(SpellChecked):
    text: str
    id: Id | None = None
    answer: Literal["accept", "reject", "ignore"] = "accept"
    tokens: list[_Token] | None = None
    spans: list[_LabelledSpan] | None = None
    relations: list[_Relation] | None = None
    meta: dict[str, Any] | None = None


def read(source: Source) -> Iterator[Record]:
    for where, item in source.json_items:
        with located(where):
            task = parse(_Task, item)
            if task.answer == "accept":
                yield _record(task, source)
            else:
                source.skip(f"tasks with the answer {task.answer!r}")


def _record(task: _Task, source: Source) -> Record:
    spans = task.spans or []
    quotes = [(s.start, s.end, s.text) for s in (*spans, *(task.tokens or ())) if s.text]
    at = fitting_ruler(task.text, quotes, (code_points, utf16))
    document = Standoff(task.text, source)
    ids: dict[tuple[int, int, str | None], str] = {}
    for number, span in enumerate(spans):
        document.add_span(f"e{number}", span.label, at(span.start), at(span.end), span.text)
        ids.setdefault((span.start, span.end, span.label), f"e{number}")
        ids.setdefault((span.start, span.end, None), f"e{number}")

    def id_of(span: _Span) -> str:
        # A relation may join tokens that are in no span.
        known = ids.get((span.start, span.end, span.label)) or ids.get((span.start, span.end, None))
        if known is None:
            known = ids[span.start, span.end, None] = f"t{span.start}-{span.end}"
            document.add_span(known, span.label or UNTYPED, at(span.start), at(span.end))
        return known

    for relation in task.relations or ():
        head = id_of(relation.head_span or _span_at(relation.head, task))
        tail = id_of(relation.child_span or _span_at(relation.child, task))
        document.add_link(RelationRecord(head, relation.label, tail))
    return document.record(
        task.id,
        has_relations=task.relations is not None,
        tokens=_tokens(task, at),
        meta=task.meta or {},
    )


def _tokens(task: _Task, at: Ruler) -> list[Offsets] | None:
    tokens = [(at(token.start), at(token.end)) for token in task.tokens or ()]
    for token, (start, end) in zip(task.tokens or (), tokens, strict=True):
        # Recipes for transformers give word pieces, such as "##ing", often in lower case.
        word, found = (token.text or "").removeprefix("##").lower(), task.text[start:end]
        if word and start != end and not same_words(word, found.removeprefix("##").lower()):
            raise RelspacyError(
                f"the token {shown(token.text)} does not match the text at "
                f"{token.start}:{token.end}, which is {shown(found)}"
            )
    return not_empty(tokens) or None


def _span_at(index: int | None, task: _Task) -> _Span:
    """The span that holds the token, or else the token."""
    if index is None:
        raise RelspacyError("a relation needs 'head' and 'child', or 'head_span' and 'child_span'")
    for span in task.spans or ():
        if index in (span.token_start, span.token_end):
            return span
    if not task.tokens or not 0 <= index < len(task.tokens):
        raise RelspacyError(f"a relation names token {index}, and the task has no such token")
    token = task.tokens[index]
    holders = (span for span in task.spans or () if span.start <= token.start < span.end)
    return next(holders, _Span(start=token.start, end=token.end))
