"""Word classes from a pipeline's vectors (the thesis's future work, 7).

Training copies the commonest words' vectors, cut to their main dimensions, into the model. So the
model never needs that pipeline's vectors again.
"""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
from spacy.tokens import Doc

from relspacy.features.arrays import Array, find, running_total, salt
from relspacy.features.base import Features, FeatureSet
from relspacy.features.batch import Batch
from relspacy.features.candidates import Candidates

PLACES = ("the first mention", "the second mention", "the words between", "the last words between")
_LEVELS = 127
_PCA_WORDS = 30_000
_NEAR = 4


class WordVectors(FeatureSet):
    """The mean vector of each of `PLACES`. Left out where the training pipeline has no vectors."""

    def __init__(self, dimensions: int, words: int, value: float) -> None:
        self.dimensions, self.words, self.value = dimensions, words, value

    def prepare(self, docs: Sequence[Doc]) -> dict[str, Any] | None:
        vocab = docs[0].vocab
        if vocab.vectors.mode != "default" or not vocab.vectors.size:
            return None
        # Pipelines list their commonest words first.
        rows: dict[int, int] = {}
        for key, row in vocab.vectors.key2row.items():
            if key in vocab.strings and len(rows) < self.words:
                rows.setdefault(vocab.strings[vocab.strings[key].lower()], row)
        keys = np.array(list(rows), dtype=np.uint64)
        vectors = _unit_length(np.asarray(vocab.vectors.data)[list(rows.values())])
        vectors -= vectors[:_PCA_WORDS].mean(axis=0)
        axes = np.linalg.eigh(vectors[:_PCA_WORDS].T @ vectors[:_PCA_WORDS])[1][:, ::-1]
        reduced = _unit_length(vectors @ axes[:, : self.dimensions])
        order = keys.argsort()
        return {"keys": keys[order], "vectors": (reduced[order] * _LEVELS).round().astype(np.int8)}

    def restore(self, state: dict[str, Any]) -> None:
        self._keys, self._vectors = state["keys"], state["vectors"]
        self._width = self._vectors.shape[1]
        names = (f"{place} {axis}" for place in PLACES for axis in range(self._width))
        self._feature_keys = np.array([salt(name) for name in names], dtype=np.uint64)

    def extract(self, candidates: Candidates) -> Iterator[Features]:
        batch, a, b = candidates.batch, candidates.first, candidates.second
        all_words, other_words = batch.once(self, self._running_totals)
        starts, ends = batch.end[a], np.maximum(batch.start[b], batch.end[a])
        sums = np.stack(
            [
                all_words[batch.end[a]] - all_words[batch.start[a]],
                all_words[batch.end[b]] - all_words[batch.start[b]],
                other_words[ends] - other_words[starts],
                other_words[ends] - other_words[np.maximum(starts, ends - _NEAR)],
            ],
            axis=1,
        )
        values = (_unit_length(sums.astype(np.float32)) * self.value).ravel()
        rows = np.arange(len(a)).repeat(len(self._feature_keys))

        def name(entry: int) -> str:
            return f"the meaning of {PLACES[entry // self._width % len(PLACES)]}"

        yield Features(rows, np.tile(self._feature_keys, len(a)), values, name)

    def _running_totals(self, batch: Batch) -> tuple[Array, Array]:
        places, known = find(self._keys, batch.lower)
        vectors = self._vectors[places] * known[:, None]
        depth = np.bincount(batch.start, minlength=len(known) + 1)
        depth -= np.bincount(batch.end, minlength=len(known) + 1)
        is_other = (depth.cumsum()[:-1] == 0) & ~batch.is_punct
        return running_total(vectors, np.int32), running_total(
            vectors * is_other[:, None], np.int32
        )


def _unit_length(vectors: Array) -> Array:
    return vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-6)
