"""What the scores are worth: precision against recall, and calibration."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from relspacy.evaluation.counts import share

Outcome = tuple[float, bool]  # A prediction's score, and whether it is right.
BINS = 10
CURVE_POINTS = 100


class CurvePoint(NamedTuple):
    threshold: float
    precision: float
    recall: float


def precision_recall_curve(outcomes: Sequence[Outcome], gold: float) -> list[CurvePoint]:
    """What each threshold would give, highest first, thinned to about a hundred points."""
    if not outcomes:
        return []
    scores, right = np.array(sorted(outcomes, reverse=True)).T
    # A threshold takes all of the predictions with one score, or none of them.
    ends = np.flatnonzero(np.append(scores[:-1] != scores[1:], True))
    ends = ends[np.unique(np.linspace(0, len(ends) - 1, CURVE_POINTS).round().astype(int))]
    correct = right.cumsum().tolist()
    return [
        CurvePoint(scores[end].item(), correct[end] / (end + 1), share(correct[end], gold))
        for end in ends.tolist()
    ]


def calibration_error(outcomes: Sequence[Outcome]) -> float | None:
    """The mean gap between score and precision in ten bins of equal width, weighted by size."""
    if not outcomes:
        return None
    scores, right = np.array(outcomes).T
    bins = np.clip(scores * BINS, 0, BINS - 1).astype(int)
    return float(np.abs(np.bincount(bins, weights=scores - right)).sum() / len(scores))
