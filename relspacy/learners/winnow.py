"""Mistake-driven learners with multiplicative updates."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from scipy.sparse import csr_array

from relspacy.learners.linear import Array, LinearModel, Problem

SNAPSHOTS_PER_EPOCH = 8


@dataclass(frozen=True)
class Winnow:
    """The thesis's Winnow (4.2.3): one yes-or-no unit a class, with weights that start at 1.

    A unit says yes when its sum passes n / 2, where n counts the distinct features of its class's
    examples. A missed yes multiplies the example's weights by `alpha`; a wrong one divides them
    by `beta`.
    """

    alpha: float = 2.0
    beta: float = 2.0
    epochs: int = 1

    def fit(self, problem: Problem) -> LinearModel:
        problem.require_counts("The thesis's Winnow")
        members = problem.targets > 0
        theta = (problem.features.T @ problem.targets > 0).sum(axis=0) / 2
        weights = np.ones((problem.features.shape[1], members.shape[1]))
        for _ in range(self.epochs):
            for (columns, values), wanted in zip(_rows(problem.features), members, strict=True):
                said = values @ weights[columns] > theta
                for unit in np.flatnonzero(said != wanted):
                    weights[columns, unit] *= self.alpha if wanted[unit] else 1 / self.beta
        return LinearModel(weights.astype(np.float32), np.zeros(len(theta), dtype=np.float32))


@dataclass(frozen=True)
class BalancedWinnow:
    """Winnow for many classes: balanced, averaged, and with a margin.

    A weight is the difference of a positive part exp(e) and a negative part exp(-e). Where the
    right class does not beat its best rival by `margin`, its positive parts are multiplied by
    `alpha` and its negative parts divided by it, and the rival's the other way round.
    """

    alpha: float = 1.02
    margin: float = 4.0
    epochs: int = 4
    seed: int = 0

    def fit(self, problem: Problem) -> LinearModel:
        rows = list(_rows(problem.features))
        observations = np.argwhere(problem.targets > 0)
        shape = (problem.features.shape[1], problem.targets.shape[1])
        exponents, weights, total = (np.zeros(shape, dtype=np.float32) for _ in range(3))
        random, rate = np.random.default_rng(self.seed), np.log(self.alpha)
        for _ in range(self.epochs):
            for part in np.array_split(random.permutation(observations), SNAPSHOTS_PER_EPOCH):
                for row, right in part.tolist():
                    columns, values = rows[row]
                    scores = values @ weights.take(columns, axis=0) + problem.offsets[row]
                    rivals = np.where(problem.targets[row] > 0, -np.inf, scores)
                    rival = rivals.argmax()
                    if scores[right] - rivals[rival] >= self.margin:
                        continue
                    update = rate * problem.targets[row, right] * values
                    for unit, change in ((right, update), (rival, -update)):
                        exponents[columns, unit] = moved = exponents[columns, unit] + change
                        weights[columns, unit] = 2 * np.sinh(moved)
                total += weights
        mean = total / (self.epochs * SNAPSHOTS_PER_EPOCH)
        return LinearModel(mean, np.zeros(shape[1], dtype=np.float32))


def _rows(features: csr_array) -> Iterator[tuple[Array, Array]]:
    for start, end in pairwise(features.indptr.tolist()):
        yield features.indices[start:end], features.data[start:end]
