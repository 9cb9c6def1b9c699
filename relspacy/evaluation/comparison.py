"""One document's predictions set against its gold annotations."""

from collections import ChainMap, Counter
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass

from relspacy.annotation.records import RelationRecord, Triple
from relspacy.errors import RelspacyError
from relspacy.evaluation.counts import UNRELATED, Counts
from relspacy.evaluation.matching import match_entities, same_entities
from relspacy.evaluation.pairs import Pair, SentencePairs
from relspacy.evaluation.unlinked import Spans
from relspacy.formats.record import Record

_UNMATCHED = "\0"  # Keeps the id of a predicted entity that matches nothing apart from gold ids.


def pair_of(fact: Triple) -> Pair:
    return frozenset((fact[0], fact[2]))


@dataclass(frozen=True)
class Comparison:
    """Facts are (head, label, tail) in gold ids, the two sorted if the label is symmetric.

    Each maps to the relations that state it: the gold ones as listed, the predicted ones
    best first. Predictions outside the document's scope are left out.
    """

    gold: Record
    predicted: Record
    found: dict[str, str]  # For each gold entity that was found, the predicted one.
    pairs: SentencePairs
    gold_facts: dict[Triple, list[RelationRecord]]
    predicted_facts: dict[Triple, list[RelationRecord]]

    @property
    def correct_facts(self) -> list[Triple]:
        return [fact for fact in self.predicted_facts if fact in self.gold_facts]

    @property
    def counts(self) -> Counts:
        return Counts(len(self.correct_facts), len(self.predicted_facts), len(self.gold_facts))

    @property
    def pair_counts(self) -> Counts:
        """As `counts`, by the thesis's measure."""
        return Counts.total(
            Counts(
                count * (predicted == gold != UNRELATED),
                count * (predicted != UNRELATED),
                count * (gold != UNRELATED),
            )
            for (predicted, gold), count in self.cells().items()
        )

    def cells(self) -> Counter[tuple[str, str]]:
        """The same-sentence pairs, counted by (predicted label, gold label)."""
        gold, predicted = first_labels(self.gold_facts), first_labels(self.predicted_facts)
        cells = Counter(
            (predicted.get(pair, UNRELATED), gold.get(pair, UNRELATED))
            for pair in gold.keys() | predicted.keys()
            if pair in self.pairs
        )
        cells[UNRELATED, UNRELATED] = len(self.pairs) - cells.total()
        return cells


def first_labels(facts: Iterable[Triple]) -> dict[Pair, str]:
    return {pair_of(fact): fact[1] for fact in reversed(list(facts))}


def compare(
    gold: Record, predicted: Record, symmetric: Collection[str] = (), *, unlinked: bool = False
) -> Comparison:
    """`unlinked` says that the gold corpus has no co-reference."""
    if gold.text != predicted.text:
        raise RelspacyError(
            f"The gold and the predicted text differ in the document {gold.id or gold.text[:40]!r}."
        )
    matches = match_entities(gold.entities or (), predicted.entities or ())
    pairs = SentencePairs(gold, predicted.sentences)

    def fact_of(relation: RelationRecord, ids: Mapping[str, str]) -> Triple:
        ends = [ids.get(key, _UNMATCHED + key) for key in (relation.head, relation.tail)]
        head, tail = sorted(ends) if relation.label in symmetric else ends
        return head, relation.label, tail

    own_ids = {entity.id: entity.id for entity in gold.entities or ()}
    gold_facts = _grouped((fact_of(r, own_ids), r) for r in gold.relations or ())
    found = {gold_id: found_id for found_id, gold_id in reversed(matches.items())}
    spans = None
    if unlinked and not same_entities(gold.entities or (), predicted.entities or ()):
        spans = Spans(gold, predicted, gold_facts)
        found |= spans.owners

    def readings(relation: RelationRecord) -> list[Triple]:
        fact = fact_of(relation, matches)
        if spans is None:
            return [fact]
        return spans.stated(relation, symmetric=relation.label in symmetric) or [
            fact
            if fact in gold_facts
            else fact_of(relation, ChainMap(spans.cited(relation), matches))
        ]

    best_first = sorted(predicted.relations or (), key=lambda r: -(r.score or 0.0))
    labels = gold.scope.labels
    judged = _grouped(
        (fact, relation)
        for relation in best_first
        for fact in readings(relation)
        if fact in gold_facts
        or ((labels is None or fact[1] in labels) and pairs.in_scope(pair_of(fact)))
    )
    return Comparison(gold, predicted, found, pairs, gold_facts, judged)


def _grouped(stated: Iterable[tuple[Triple, RelationRecord]]) -> dict[Triple, list[RelationRecord]]:
    facts: dict[Triple, list[RelationRecord]] = {}
    for fact, relation in stated:
        if relation.label != UNRELATED:
            facts.setdefault(fact, []).append(relation)
    return facts
