"""What every learner is given, and the one model that they all fit.

Shapes: n examples, F features, K classes.
"""

from dataclasses import dataclass
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from relspacy.errors import RelspacyError

Array = NDArray[Any]

IMPOSSIBLE = -1e30  # The offset that rules a class out. Finite, so that 0 times it is 0.


@dataclass(frozen=True)
class Problem:
    """Examples to learn from.

    features: (n, F).
    targets: (n, K), how often each example was seen in each class. Fractions are weights.
    offsets: (n, K), added to the scores: an earlier model's opinion, or IMPOSSIBLE.
    """

    features: csr_array
    targets: Array
    offsets: Array

    @classmethod
    def from_classes(cls, features: csr_array, classes: Array, count: int) -> "Problem":
        """The plain case: one class an example, and no offsets."""
        targets = np.eye(count, dtype=np.float32)[classes]
        return cls(features, targets, np.zeros_like(targets))

    def require_counts(self, learner: str) -> None:
        if (self.features.data < 0).any():
            raise RelspacyError(
                f"{learner} cannot use negative feature values, such as word vectors have. "
                "Set vectors = null among the classifier's features."
            )

    def rows(self, chosen: Array) -> "Problem":
        return Problem(self.features[chosen], self.targets[chosen], self.offsets[chosen])


@dataclass(frozen=True)
class LinearModel:
    """scores = features @ weights + bias, with weights (F, K), dense or sparse, and bias (K)."""

    weights: Any
    bias: Array

    def scores(self, features: csr_array) -> Array:
        product = features @ self.weights
        return (product if isinstance(product, np.ndarray) else product.toarray()) + self.bias


class Learner(Protocol):
    def fit(self, problem: Problem) -> LinearModel: ...


def log_softmax(scores: Array) -> Array:
    shifted = scores - scores.max(axis=1, keepdims=True)
    return shifted - np.log(np.exp(shifted).sum(axis=1, keepdims=True))
