"""Scoring on a corpus with no co-reference, where every span is an entity of its own.

There one predicted entity covers several gold ones, and a relation's evidence tells which it means.
"""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Collection, Iterable

from relspacy.annotation.records import RelationRecord, Triple
from relspacy.evaluation.matching import match_entities
from relspacy.formats.record import Record


def is_unlinked(corpus: Iterable[Record]) -> bool:
    return all(len(entity.mentions) == 1 for record in corpus for entity in record.entities or ())


class Spans:
    """One document's gold spans, each with the predicted entity that has a mention there."""

    def __init__(self, gold: Record, predicted: Record, facts: Collection[Triple]) -> None:
        mentions = [(e, mention) for e in predicted.entities or () for mention in e.mentions]
        apart = [e._replace(id=str(n), mentions=(m,)) for n, (e, m) in enumerate(mentions)]
        matches = match_entities(gold.entities or (), apart)
        self.owners = {span: mentions[int(number)][0].id for number, span in matches.items()}
        self._starts = {entity.id: entity.mentions[0].start for entity in gold.entities or ()}
        self._spans: dict[str, list[str]] = defaultdict(list)
        for span, owner in self.owners.items():
            self._spans[owner].append(span)
        self._facts: dict[Triple, list[Triple]] = defaultdict(list)
        for head, label, tail in facts:
            if head in self.owners and tail in self.owners:
                self._facts[self.owners[head], label, self.owners[tail]].append((head, label, tail))

    def stated(self, relation: RelationRecord, *, symmetric: bool) -> list[Triple]:
        """The gold facts that the relation gives, with both their spans in its evidence."""
        key = (relation.head, relation.label, relation.tail)
        facts = self._facts[key] + (self._facts[key[::-1]] if symmetric else [])
        passages = sorted(relation.evidence)

        def is_cited(span: str) -> bool:
            after = bisect_right(passages, self._starts[span], key=lambda passage: passage[0])
            return after > 0 and self._starts[span] < passages[after - 1][1]

        return [fact for fact in facts if is_cited(fact[0]) and is_cited(fact[2])]

    def cited(self, relation: RelationRecord) -> dict[str, str]:
        """For its head and tail, a gold span in its best evidence, where there is one."""
        return {
            entity: span
            for start, end in relation.evidence[:1]
            for entity in (relation.head, relation.tail)
            for span in self._spans[entity]
            if start <= self._starts[span] < end
        }
