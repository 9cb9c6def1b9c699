"""Builds a record from labelled spans and links between them, as annotation tools give them."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any

from relspacy.annotation.records import NAME, EntityRecord, MentionRecord, RelationRecord
from relspacy.errors import RelspacyError
from relspacy.formats.checks import check_mention, checked
from relspacy.formats.grouping import join_entities
from relspacy.formats.record import Record
from relspacy.formats.source import Source


class Standoff:
    """Each span is an entity until `join` says otherwise. Add the spans before their links."""

    def __init__(self, text: str, source: Source) -> None:
        self.text = text
        self._source = source
        self._spans: dict[str, EntityRecord | None] = {}  # None: skipped.
        self._relations: list[RelationRecord] = []
        self._joins: list[tuple[str, str]] = []

    def __contains__(self, span_id: str) -> bool:
        return span_id in self._spans

    def add_span(
        self,
        span_id: str,
        label: str,
        start: int,
        end: int,
        quoted: str | None = None,
        kind: str = NAME,
    ) -> None:
        if span_id in self._spans:
            raise RelspacyError(f"two spans have the id {span_id!r}")
        if start != end or quoted:
            check_mention(self.text, start, end, quoted)
        if self.text[start:end].strip():
            mention = MentionRecord(start, end, kind)
            self._spans[span_id] = EntityRecord(span_id, label, (mention,))
        else:
            self.skip_span(span_id, "spans that are empty or only white space")

    def skip_span(self, span_id: str, cause: str) -> None:
        self._spans.setdefault(span_id, None)
        self._source.skip(cause)

    def add_link(self, relation: RelationRecord) -> None:
        if len(self._kept((relation.head, relation.tail))) == 2:
            self._relations.append(relation)
        else:
            self._source.skip("relations of a span that was skipped")

    def join(self, span_ids: Sequence[str]) -> None:
        self._joins += pairwise(self._kept(span_ids))

    def record(self, document_id: str | None, *, has_relations: bool = True, **rest: Any) -> Record:
        entities = [entity for entity in self._spans.values() if entity]
        relations = self._relations if has_relations else None
        record = checked(Record(self.text, document_id, entities, relations, **rest))
        return join_entities(record, self._joins, self._source.skipped)

    def check_ids(self, span_ids: Sequence[str]) -> None:
        for span_id in span_ids:
            if span_id not in self._spans:
                raise RelspacyError(f"a link names {span_id!r}, and no span has that id")

    def _kept(self, span_ids: Sequence[str]) -> list[str]:
        self.check_ids(span_ids)
        return [span_id for span_id in span_ids if self._spans[span_id]]
