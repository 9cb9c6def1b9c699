"""How far a micro F1 can be trusted. Documents are resampled, as their facts hang together."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from relspacy.evaluation.counts import Counts

RESAMPLES = 2000
SEED = 0


class Difference(NamedTuple):
    """The first model's F1 less the second's, with its 95% interval."""

    f1: float
    low: float
    high: float
    p_value: float


def f1_interval(documents: Sequence[Counts]) -> tuple[float, float]:
    """The 95% percentile bootstrap interval."""
    return _middle(_resampled_f1(np.array(documents, dtype=float)))


def paired_test(first: Sequence[Counts], second: Sequence[Counts]) -> Difference:
    """Compare two models' counts on the same documents, by two-sided approximate randomization.

    If the models are alike, swapping their outputs on random documents often leaves a gap as
    wide as the real one.
    """
    ours, theirs = np.array(first, dtype=float), np.array(second, dtype=float)
    our_total, their_total, change = ours.sum(0), theirs.sum(0), theirs - ours
    gap = float(_f1(our_total) - _f1(their_total))
    random = np.random.default_rng(SEED)
    moved = np.array([(random.random(len(ours)) < 0.5) @ change for _ in range(RESAMPLES)])
    gaps = _f1(our_total + moved) - _f1(their_total - moved)
    as_wide = int(np.count_nonzero(np.abs(gaps) >= abs(gap) - 1e-12))
    # The shared seed draws the same documents for both models.
    low, high = _middle(_resampled_f1(ours) - _resampled_f1(theirs))
    return Difference(gap, low, high, (as_wide + 1) / (RESAMPLES + 1))


def _resampled_f1(counts: np.ndarray) -> np.ndarray:
    random, size = np.random.default_rng(SEED), len(counts)
    draws = (
        np.bincount(random.integers(size, size=size), minlength=size) for _ in range(RESAMPLES)
    )
    return _f1(np.array([draw @ counts for draw in draws]))


def _f1(totals: np.ndarray) -> np.ndarray:
    correct, predicted, gold = totals.T
    return 2 * correct / np.maximum(predicted + gold, 1)


def _middle(values: np.ndarray) -> tuple[float, float]:
    low, high = np.percentile(values, [2.5, 97.5]).tolist()
    return low, high
