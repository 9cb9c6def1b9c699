"""The arithmetic of scoring: precision, recall and F1, and the confusion matrix."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

UNRELATED = "unrelated"


def share(part: float, whole: float) -> float:
    return part / whole if whole else 0.0


def harmonic_mean(precision: float, recall: float) -> float:
    return share(2 * precision * recall, precision + recall)


class Counts(NamedTuple):
    correct: float = 0
    predicted: float = 0
    gold: float = 0

    @classmethod
    def total(cls, parts: Iterable["Counts"]) -> "Counts":
        return cls(*map(sum, zip(*parts, strict=True)))

    @property
    def precision(self) -> float:
        return share(self.correct, self.predicted)

    @property
    def recall(self) -> float:
        return share(self.correct, self.gold)

    @property
    def f1(self) -> float:
        return share(2 * self.correct, self.predicted + self.gold)

    def to_json(self) -> dict[str, float]:
        return {"p": self.precision, "r": self.recall, "f": self.f1, **self._asdict()}


@dataclass(frozen=True, eq=False)
class Confusion:
    """Pairs by predicted label (rows) and gold label (columns), as in the thesis's table 8.

    The last label is `unrelated`.
    """

    labels: tuple[str, ...]
    matrix: np.ndarray

    @classmethod
    def from_cells(cls, cells: Mapping[tuple[str, str], int], labels: Iterable[str]) -> "Confusion":
        """Build it from counts of (predicted, gold). `labels` orders the related labels."""
        index = {label: i for i, label in enumerate([*labels, UNRELATED])}
        matrix = np.zeros((len(index), len(index)), dtype=np.int64)
        for (predicted, gold), count in cells.items():
            matrix[index[predicted], index[gold]] = count
        return cls(tuple(index), matrix)

    @property
    def per_label(self) -> dict[str, Counts]:
        totals = np.array([self.matrix.diagonal(), self.matrix.sum(1), self.matrix.sum(0)])
        return dict(zip(self.labels, map(Counts._make, totals.T.tolist()), strict=True))

    @property
    def distribution(self) -> Counter[str]:
        return Counter(dict(zip(self.labels, self.matrix.sum(0).tolist(), strict=True)))

    @property
    def micro(self) -> Counts:
        """Summed over the relation labels: `unrelated` is never a positive class."""
        return Counts.total(c for label, c in self.per_label.items() if label != UNRELATED)

    @property
    def accuracy(self) -> float:
        return share(self.matrix.trace().item(), self.matrix.sum().item())

    def baselines(self, training: Counter[str] | None = None) -> dict[str, "Confusion"]:
        """What guessing would score on average, knowing only how common each label is.

        The frequencies are those of `training`, or else of these pairs.
        """
        frequencies = training or self.distribution
        common = np.array([frequencies[label] for label in self.labels])
        guesses = {
            "majority": np.arange(len(common)) == common.argmax(),
            "proportional random": common / max(common.sum(), 1),
        }
        gold = self.matrix.sum(0)
        return {name: Confusion(self.labels, np.outer(p, gold)) for name, p in guesses.items()}

    def to_json(self) -> dict[str, Any]:
        return {
            "accuracy": self.accuracy,
            "micro": self.micro.to_json(),
            "per_label": {label: counts.to_json() for label, counts in self.per_label.items()},
            "labels": list(self.labels),
            "confusion": self.matrix.tolist(),
        }
