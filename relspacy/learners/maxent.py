"""Maximum entropy with a Gaussian prior (thesis 4.2.2), fitted by Newton's method."""

from dataclasses import dataclass, replace

import numpy as np
from scipy.sparse import csr_array, hstack

from relspacy.learners.linear import Array, LinearModel, Problem, log_softmax

STEP_SIZES = 0.5 ** np.arange(12, dtype=np.float32)
MAX_SHIFT = 5  # A step that moves a score further has left the range where the Hessian holds.
MAX_STEPS = 100
MAX_INNER_STEPS = 50


def objective(targets: Array, scores: Array, weights: Array, variance: float) -> float:
    """-sum(targets * log softmax(scores)) + |weights|² / (2 * variance)."""
    misfit = -(targets * log_softmax(scores)).sum(dtype=np.float64)
    return float(misfit + np.vdot(weights, weights) / (2 * variance))


def with_constant(problem: Problem, value: float) -> Problem:
    """Add a last feature that every example has. Its weights are the bias."""
    constant = csr_array(np.full((len(problem.targets), 1), value, dtype=np.float32))
    return replace(problem, features=hstack([problem.features, constant], format="csr"))


@dataclass(frozen=True)
class MaxEnt:
    """Stops when a step lowers the objective by less than `tolerance` of its value."""

    variance: float = 1.0
    tolerance: float = 0.003
    intercept: bool = True

    def fit(self, problem: Problem) -> LinearModel:
        problem = with_constant(problem, self.intercept)
        merged, column_of, scale = _merge_identical_columns(problem.features)
        weights = (self._minimize(replace(problem, features=merged)) / scale[:, None])[column_of]
        return LinearModel(weights[:-1], weights[-1])

    def _minimize(self, problem: Problem) -> Array:
        features, targets = problem.features, problem.targets.astype(np.float32)
        squares = csr_array((features.data**2, features.indices, features.indptr), features.shape)
        totals = targets.sum(axis=1, keepdims=True)
        weights = np.zeros((features.shape[1], targets.shape[1]), dtype=np.float32)
        scores = problem.offsets.astype(np.float32)
        value = objective(targets, scores, weights, self.variance)
        for _ in range(MAX_STEPS):
            probabilities = np.exp(log_softmax(scores))
            expected = totals * probabilities
            gradient = features.T @ (expected - targets) + weights / self.variance
            curvature = squares.T @ (expected * (1 - probabilities))
            step, shift = self._newton_step(features, probabilities, expected, gradient, curvature)
            # Where the model is sure and wrong the loss is flat, and the step far too long.
            longest = np.abs(shift).max()
            for size in STEP_SIZES / max(1, longest / (3 * MAX_SHIFT)):
                moved, shifted = weights + size * step, scores + size * shift
                lower = objective(targets, shifted, moved, self.variance)
                if lower < value:
                    break
            else:
                break
            weights[:], scores, gain, value = moved, shifted, value - lower, lower
            is_full_step = size == 1 and longest <= MAX_SHIFT
            if is_full_step and gain < self.tolerance * value:
                break
        return weights

    def _newton_step(
        self,
        features: csr_array,
        probabilities: Array,
        expected: Array,
        gradient: Array,
        curvature: Array,
    ) -> tuple[Array, Array]:
        """Roughly solve Hessian @ step = -gradient, by conjugate gradients.

        Returns the step and what it adds to the scores.
        """
        # Common features go together, so the Hessian's own diagonal would overcorrect for them.
        preconditioner = 1 / (1 / self.variance + 0.1 * curvature)
        transposed = features.T
        step, shift = np.zeros_like(gradient), np.zeros_like(probabilities)
        residual = -gradient
        direction = preconditioner * residual
        error = first_error = float(np.vdot(residual, direction))
        for _ in range(MAX_INNER_STEPS):
            if error <= 0.1 * first_error or np.abs(shift).max() > MAX_SHIFT:
                break
            change = features @ direction
            centred = change - np.einsum("nk,nk->n", probabilities, change)[:, None]
            product = transposed @ (expected * centred)
            product += direction / self.variance
            size = error / float(np.vdot(direction, product))
            step += size * direction
            shift += size * change
            residual -= size * product
            scaled = preconditioner * residual
            previous, error = error, float(np.vdot(residual, scaled))
            direction *= error / previous
            direction += scaled
        return step, shift


def _merge_identical_columns(features: csr_array) -> tuple[csr_array, Array, Array]:
    """Features that always occur together get equal weights, so one column can stand for m of
    them exactly, if scaled by the square root of m. Most n-grams occur in one sentence only.

    Returns the merged columns, each old column's new place, and each new column's scale.
    """
    fingerprints = features.T @ np.random.default_rng(0).random(features.shape[0])
    _, kept, column_of, counts = np.unique(
        fingerprints, return_index=True, return_inverse=True, return_counts=True
    )
    scale = np.sqrt(counts, dtype=np.float32)
    merged = features[:, kept].astype(np.float32, copy=False)
    merged.data *= scale[merged.indices]
    return merged, column_of, scale
