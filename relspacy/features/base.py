"""What a feature set is, and what it returns."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple

from spacy.tokens import Doc

from relspacy.features.arrays import Array
from relspacy.features.candidates import Candidates


class Features(NamedTuple):
    """Entry i says that candidate `rows[i]` has the feature `keys[i]`, called `name(i)`.

    `rows` ascends. `keys` are well-mixed 64-bit hashes. `values` is one number or one an entry.
    """

    rows: Array
    keys: Array
    values: Array | float
    name: Callable[[int], str]


class FeatureSet:
    """Subclass this and register it to add features of your own."""

    def extract(self, candidates: Candidates) -> Iterable[Features]:
        raise NotImplementedError

    def prepare(self, docs: Sequence[Doc]) -> dict[str, Any] | None:
        """Look at the training Docs. Return what the model must store, or None to be left out."""
        return {}

    def restore(self, state: dict[str, Any]) -> None:
        """Take back what `prepare` returned. Called before the first `extract`."""
