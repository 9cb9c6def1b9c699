"""Scores predictions against gold annotations, with given or predicted entities."""

from collections import Counter
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from relspacy.errors import RelspacyError
from relspacy.evaluation import confidence, significance
from relspacy.evaluation.comparison import Comparison, compare, first_labels, pair_of
from relspacy.evaluation.counts import Confusion, Counts, share
from relspacy.evaluation.matching import same_entities
from relspacy.evaluation.mistakes import Mistake, find_mistakes
from relspacy.evaluation.unlinked import is_unlinked
from relspacy.formats.record import Record


@dataclass(frozen=True, repr=False)
class Evaluation:
    """Two measures of one set of predictions.

    `micro` and `per_label` count facts: label and direction must be right, and every gold fact
    counts, however far apart its entities are. `confusion` is the thesis's measure: one label
    for each same-sentence pair, in either direction, with the rest counted in `unreachable`.
    """

    documents: list[Comparison]
    given_entities: bool
    symmetric_labels: frozenset[str]
    unannotated: int = 0  # Documents left out for want of gold relations.
    # The same model at a low threshold, so that the curves go on past the chosen one.
    lenient: "Evaluation | None" = field(default=None, compare=False)

    @property
    def setting(self) -> str:
        return "given" if self.given_entities else "predicted"

    @cached_property
    def per_label(self) -> dict[str, Counts]:
        """The commonest gold label comes first."""
        correct = Counter(fact[1] for d in self.documents for fact in d.correct_facts)
        predicted = Counter(fact[1] for d in self.documents for fact in d.predicted_facts)
        gold = Counter(fact[1] for d in self.documents for fact in d.gold_facts)
        labels = sorted(gold | predicted, key=lambda label: (-gold[label], label))
        return {label: Counts(correct[label], predicted[label], gold[label]) for label in labels}

    @property
    def micro(self) -> Counts:
        return Counts.total(self.per_label.values())

    @property
    def macro_f1(self) -> float:
        """The mean over the labels that have gold facts."""
        scores = [counts.f1 for counts in self.per_label.values() if counts.gold]
        return share(sum(scores), len(scores))

    @cached_property
    def interval(self) -> tuple[float, float]:
        """The 95% bootstrap interval of the micro F1."""
        return significance.f1_interval([document.counts for document in self.documents])

    @cached_property
    def confusion(self) -> Confusion:
        cells: Counter[tuple[str, str]] = Counter()
        for document in self.documents:
            cells.update(document.cells())
        return Confusion.from_cells(cells, self.per_label)

    @property
    def unreachable(self) -> int:
        """The related pairs that share no sentence, which the confusion matrix leaves out."""
        return sum(
            pair not in d.pairs for d in self.documents for pair in first_labels(d.gold_facts)
        )

    @property
    def entity_recall(self) -> float:
        """The share of gold entities that some predicted entity matches."""
        found = sum(len(document.found) for document in self.documents)
        return share(found, sum(len(document.gold.entities or ()) for document in self.documents))

    @property
    def direction_accuracy(self) -> float | None:
        """Of the pairs that got the right directed label, the share whose best guess points
        the right way."""
        right: list[bool] = []
        for document in self.documents:
            gold = {(pair_of(fact), fact[1]) for fact in document.gold_facts}
            best = {(pair_of(fact), fact[1]): fact for fact in reversed(document.predicted_facts)}
            right += (
                fact in document.gold_facts
                for key, fact in best.items()
                if key in gold and fact[1] not in self.symmetric_labels
            )
        return sum(right) / len(right) if right else None

    @property
    def subtype_accuracy(self) -> float | None:
        """Of the correct facts that have gold subtypes, the share whose subtype is among them."""
        right = [
            document.predicted_facts[fact][0].subtype in subtypes
            for document in self.documents
            for fact in document.correct_facts
            if (subtypes := {r.subtype for r in document.gold_facts[fact] if r.subtype})
        ]
        return sum(right) / len(right) if right else None

    @property
    def calibration_error(self) -> float | None:
        """The expected calibration error of the predicted facts' scores."""
        return confidence.calibration_error(self._outcomes[None])

    def curve(self, label: str | None = None) -> list[confidence.CurvePoint]:
        """Precision and recall at each threshold, for one label or for all."""
        gold = (self.micro if label is None else self.per_label[label]).gold
        outcomes = (self.lenient or self)._outcomes
        return confidence.precision_recall_curve(outcomes.get(label, []), gold)

    @cached_property
    def mistakes(self) -> list[Mistake]:
        return [
            mistake
            for number, document in enumerate(self.documents, 1)
            for mistake in find_mistakes(document, document.gold.id or f"#{number}")
        ]

    def compared_with(self, other: "Evaluation") -> significance.Difference:
        """A paired test of the micro F1. Both are scored with the symmetric labels of either."""
        if [d.gold for d in self.documents] != [d.gold for d in other.documents]:
            raise RelspacyError("A paired test needs both models scored on the same documents.")
        symmetric = self.symmetric_labels | other.symmetric_labels
        unlinked = is_unlinked(document.gold for document in self.documents)
        ours, theirs = (
            [
                compare(d.gold, d.predicted, symmetric, unlinked=unlinked).counts
                for d in evaluation.documents
            ]
            for evaluation in (self, other)
        )
        return significance.paired_test(ours, theirs)

    def to_json(self) -> dict[str, Any]:
        confusion = self.confusion
        return {
            "entities": self.setting,
            "documents": len(self.documents),
            "unannotated_documents": self.unannotated,
            "symmetric_labels": sorted(self.symmetric_labels),
            "micro": self.micro.to_json(),
            "micro_f_interval": list(self.interval),
            "macro_f": self.macro_f1,
            "per_label": {label: counts.to_json() for label, counts in self.per_label.items()},
            "entity_recall": self.entity_recall,
            "direction_accuracy": self.direction_accuracy,
            "subtype_accuracy": self.subtype_accuracy,
            "calibration_error": self.calibration_error,
            "pairs": {
                **confusion.to_json(),
                "unreachable": self.unreachable,
                "baselines": {
                    name: {"accuracy": baseline.accuracy, "f": baseline.micro.f1}
                    for name, baseline in confusion.baselines().items()
                },
            },
        }

    def __repr__(self) -> str:
        micro = self.micro
        scores = f"P {micro.precision:.1%}, R {micro.recall:.1%}, F1 {micro.f1:.1%}"
        return f"Evaluation({scores}, {len(self.documents)} documents, {self.setting} entities)"

    @cached_property
    def _outcomes(self) -> dict[str | None, list[confidence.Outcome]]:
        outcomes: dict[str | None, list[confidence.Outcome]] = {None: []}
        for document in self.documents:
            for fact, (best, *_) in document.predicted_facts.items():
                if best.score is not None:
                    outcome = (best.score, fact in document.gold_facts)
                    outcomes[None].append(outcome)
                    outcomes.setdefault(fact[1], []).append(outcome)
        return outcomes


def score(
    gold: Iterable[Record],
    predicted: Iterable[Record],
    *,
    symmetric_labels: Collection[str] = (),
    given_entities: bool | None = None,
) -> Evaluation:
    """Score each predicted record against the gold one in the same place.

    A label is symmetric if it is listed, or if a relation on either side is marked so.
    `given_entities` names the setting; by default it holds if both sides have the same entities.
    """
    gold, predicted = list(gold), list(predicted)
    if len(gold) != len(predicted):
        raise RelspacyError(f"There are {len(gold)} gold documents and {len(predicted)} predicted.")
    pairs = [(g, p) for g, p in zip(gold, predicted, strict=True) if g.relations is not None]
    if not pairs:
        raise RelspacyError("No document has gold relations, so there is nothing to score.")
    marked = (r.label for record in gold + predicted for r in record.relations or () if r.symmetric)
    symmetric = frozenset((*symmetric_labels, *marked))
    if given_entities is None:
        given_entities = all(same_entities(g.entities or (), p.entities or ()) for g, p in pairs)
    unlinked = is_unlinked(g for g, _ in pairs)
    documents = [compare(g, p, symmetric, unlinked=unlinked) for g, p in pairs]
    return Evaluation(documents, given_entities, symmetric, len(gold) - len(pairs))
