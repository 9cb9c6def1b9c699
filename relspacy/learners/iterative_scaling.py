"""MaxEnt by improved iterative scaling, as in the thesis: the same optimum, far more slowly."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from relspacy.learners.linear import LinearModel, Problem, log_softmax
from relspacy.learners.maxent import with_constant

NEWTON_STEPS = 4


@dataclass(frozen=True)
class IterativeScaling:
    """Each iteration adds to every weight w the d that solves

        observed = (w + d) / variance + sum over x of P(class | x) * f(x) * exp(d * size(x))

    where f is the weight's feature, and size(x) the sum of all of an example's features.
    """

    variance: float = 1.0
    iterations: int = 100
    intercept: bool = True

    def fit(self, problem: Problem) -> LinearModel:
        problem = with_constant(problem, self.intercept)
        features, targets = problem.features.astype(np.float64), problem.targets
        problem.require_counts("Iterative scaling")
        # Examples of one size share a term of the sum: there is one term a feature and size.
        entries = features.tocoo()
        sizes, size_of = np.unique(features.sum(axis=1), return_inverse=True)
        codes = entries.col.astype(np.int64) * len(sizes) + size_of[entries.row]
        terms, term_of = np.unique(codes, return_inverse=True)
        term_feature, term_size = terms // len(sizes), sizes[terms % len(sizes), None]
        to_terms = csr_array((entries.data, (term_of, entries.row)), (len(terms), len(targets)))
        to_features = csr_array(
            (np.ones(len(terms)), (term_feature, np.arange(len(terms)))),
            (features.shape[1], len(terms)),
        )
        observed = features.T @ targets
        totals = targets.sum(axis=1, keepdims=True)
        weights = np.zeros_like(observed)
        # Newton's method overshoots on an exponential, so its steps are capped.
        longest_step = 1 / max(sizes.max(), 1)
        for _ in range(self.iterations):
            probabilities = np.exp(log_softmax(features @ weights + problem.offsets))
            expected = to_terms @ (totals * probabilities)
            change = np.zeros_like(weights)
            for _ in range(NEWTON_STEPS):
                scaled = expected * np.exp(change[term_feature] * term_size)
                gap = observed - (weights + change) / self.variance - to_features @ scaled
                slope = 1 / self.variance + to_features @ (scaled * term_size)
                change += np.minimum(gap / slope, longest_step)
            weights += change
        weights = weights.astype(np.float32)
        return LinearModel(weights[:-1], weights[-1])
