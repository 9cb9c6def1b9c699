"""Turns a claim's signals into a probability, and picks the threshold, from out-of-fold claims."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array, hstack

from relspacy.features.arrays import Array
from relspacy.learners.linear import Problem
from relspacy.learners.maxent import MaxEnt
from relspacy.pipeline.relations.signals import LOG_ODDS, SIGNALS

MIN_EXAMPLES = 25  # Of right claims and of wrong ones. With fewer, the learner's own scores stand.
_OWN_SCALE = 0.3  # How far a label's own weights may stray from the shared ones.
_UNTUNED_THRESHOLD = 0.35


@dataclass(frozen=True)
class Calibration:
    weights: Array  # (labels, SIGNALS)
    threshold: float

    def log_odds(self, signals: Array, labels: Array) -> Array:
        return np.einsum("cs,cs->c", signals, self.weights[labels])

    def probabilities(self, signals: Array, labels: Array) -> Array:
        return 1 / (1 + np.exp(-np.maximum(self.log_odds(signals, labels), -30)))

    @classmethod
    def untuned(cls, label_count: int) -> "Calibration":
        weights = np.zeros((label_count, len(SIGNALS)))
        weights[:, LOG_ODDS] = 1
        return cls(weights, _UNTUNED_THRESHOLD)


def fit_calibration(
    signals: Array, labels: Array, is_right: Array, label_count: int, fact_count: int
) -> Calibration:
    untuned = Calibration.untuned(label_count)
    if min(is_right.sum(), (~is_right).sum()) < MIN_EXAMPLES:
        return untuned
    count, width = signals.shape
    columns = (labels[:, None] * width + np.arange(width)).ravel()
    edges = np.arange(count + 1) * width
    own = csr_array((signals.ravel() * _OWN_SCALE, columns, edges), (count, label_count * width))
    problem = Problem.from_classes(hstack([csr_array(signals), own], format="csr"), is_right * 1, 2)
    problem.offsets[:, 1] = signals[:, LOG_ODDS]
    fitted = MaxEnt(variance=1.0, tolerance=1e-4, intercept=False).fit(problem).weights
    change = (fitted[:, 1] - fitted[:, 0]).reshape(-1, width)
    tuned = Calibration(untuned.weights + change[0] + change[1:] * _OWN_SCALE, 0)
    hits = is_right[(-tuned.log_odds(signals, labels)).argsort()].cumsum()
    best_f1 = (2 * hits / (np.arange(1, count + 1) + fact_count)).max()
    # For calibrated probabilities F1 peaks at half its own value. That is steadier than the cut
    # which happens to be best on this sample.
    return Calibration(tuned.weights, float(best_f1) / 2)
