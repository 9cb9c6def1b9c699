"""What a config can say about the classifier."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from relspacy.errors import RelspacyError
from relspacy.features.base import FeatureSet
from relspacy.learners.linear import Learner

METHODS = ("mentions", "thesis")


@dataclass(frozen=True)
class Settings:
    """`None` means learned from the corpus. docs/training.md describes each setting."""

    learner: Learner
    features: Mapping[str, FeatureSet]
    method: str
    window: int | None
    symmetric: Sequence[str] | None
    argument_types: Mapping[str, Sequence[Sequence[str]]]
    rules: bool
    folds: int
    seed: int

    def __post_init__(self) -> None:
        if self.method not in METHODS:
            raise RelspacyError(f"method must be one of {', '.join(METHODS)}, not {self.method!r}.")
        if self.window is not None and self.window < 0:
            raise RelspacyError(f"window counts sentences, so it cannot be {self.window}.")
        if self.folds < 2:
            raise RelspacyError(f"folds must be 2 or more, not {self.folds}.")
        if not self.features:
            raise RelspacyError("The classifier needs at least one feature set.")

    @property
    def is_thesis(self) -> bool:
        """One binary vector and one undirected label an entity pair; the highest score wins."""
        return self.method == "thesis"
