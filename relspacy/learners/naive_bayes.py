"""Multinomial naive Bayes (thesis 4.2.1)."""

from dataclasses import dataclass

import numpy as np

from relspacy.learners.linear import LinearModel, Problem


@dataclass(frozen=True)
class NaiveBayes:
    """P(feature | class) = (count + smoothing) / (the class's total + smoothing * F)."""

    smoothing: float = 1.0

    def fit(self, problem: Problem) -> LinearModel:
        problem.require_counts("Naive Bayes")
        counts = problem.features.T @ problem.targets.astype(np.float64) + self.smoothing
        weights = np.log(counts) - np.log(counts.sum(axis=0))
        class_counts = np.maximum(problem.targets.sum(axis=0), 1e-10)
        bias = np.log(class_counts / class_counts.sum())
        return LinearModel(weights.astype(np.float32), bias.astype(np.float32))
