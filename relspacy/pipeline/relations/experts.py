"""Fitting many classes in little time and memory: each pair of entity types on its own."""

import numpy as np
from scipy.sparse import coo_array, csr_array

from relspacy.features.arrays import Array
from relspacy.learners.linear import IMPOSSIBLE, Learner, LinearModel, Problem

_NEGLIGIBLE = 0.004


def fit_experts(learner: Learner, problem: Problem, bias_columns: Array) -> LinearModel:
    """Rows with the same bias column are one expert's. No two experts share a feature."""
    rows, classes, values = [], [], []
    for bias_column in np.unique(bias_columns):
        part = problem.rows((bias_columns == bias_column).nonzero()[0])
        used = np.flatnonzero(part.offsets.max(axis=0) > IMPOSSIBLE / 2)
        is_used = np.zeros(part.features.shape[1], dtype=bool)
        is_used[part.features.indices] = True
        columns, places = is_used.nonzero()[0], (is_used.cumsum() - 1).astype(np.int32)
        features = csr_array(
            (part.features.data, places[part.features.indices], part.features.indptr),
            (len(part.targets), len(columns)),
        )
        model = learner.fit(Problem(features, part.targets[:, used], part.offsets[:, used]))
        weights = model.weights
        weights[places[bias_column]] += model.bias
        feature, own_class = (abs(weights) > _NEGLIGIBLE).nonzero()
        rows.append(columns[feature].astype(np.int32))
        classes.append(used[own_class].astype(np.int32))
        values.append(weights[feature, own_class])
    shape = (problem.features.shape[1], problem.targets.shape[1])
    cells = (np.concatenate(rows), np.concatenate(classes))
    weights = coo_array((np.concatenate(values), cells), shape).tocsr()
    return LinearModel(weights, np.zeros(shape[1], dtype=np.float32))
