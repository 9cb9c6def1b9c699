"""Word classes, as word vectors (the thesis's future work, 7).

They come from the training pipeline, and are then copied into the model, or for English from a
small bundled table. Either way the model needs no vectors where it runs.
"""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
from spacy.tokens import Doc

from relspacy.annotation.records import KINDS, PRONOUN
from relspacy.features.arrays import Array, ranges, running_total, salt
from relspacy.features.base import Features, FeatureSet
from relspacy.features.batch import Batch
from relspacy.features.candidates import Candidates
from relspacy.features.word_table import WordTable, bundled_table, unit_length

PLACES = ("a's name", "b's name", "the words between")
_A_TYPE, _B_TYPE = salt("vectors from"), salt("vectors to")
_LIKENESS_VALUE = 1.5


class WordVectors(FeatureSet):
    """The mean vector of each of `PLACES`, and how alike the two names are."""

    def __init__(self, dimensions: int, words: int, value: float) -> None:
        self.dimensions, self.words, self.value = dimensions, words, value

    def prepare(self, docs: Sequence[Doc]) -> dict[str, Any] | None:
        vocab = docs[0].vocab
        if vocab.vectors.mode == "default" and vocab.vectors.size:
            table = WordTable.from_vocab(vocab, self.dimensions, self.words)
            return {"keys": table.keys, "vectors": table.vectors}
        return {} if vocab.lang == "en" else None

    def restore(self, state: dict[str, Any]) -> None:
        self._table = WordTable(**state) if state else bundled_table()
        self._width = self._table.vectors.shape[1]
        names = [f"{place} {axis}" for place in PLACES for axis in range(self._width)]
        self._keys = np.array([salt(name) for name in [*names, "likeness"]], dtype=np.uint64)
        # What a name means depends on the types; what the words between say does not.
        self._is_typed = np.ones(len(self._keys), dtype=np.uint64)
        self._is_typed[2 * self._width : -1] = 0

    def extract(self, candidates: Candidates) -> Iterator[Features]:
        batch = candidates.batch
        names, totals = batch.once(self, self._read)
        a, b = batch.entity[candidates.first], batch.entity[candidates.second]
        name_a, name_b = names[a], names[b]
        starts = batch.end[candidates.first]
        between = totals[np.maximum(batch.start[candidates.second], starts)] - totals[starts]
        likeness = np.einsum("cd,cd->c", name_a, name_b)[:, None] * _LIKENESS_VALUE
        values = np.concatenate([name_a, name_b, unit_length(between), likeness], axis=1)
        types = batch.entity_type[a] * _A_TYPE + batch.entity_type[b] * _B_TYPE
        keys = self._keys + types[:, None] * self._is_typed

        def name(entry: int) -> str:
            place = entry % len(self._keys) // self._width
            return f"the meaning of {PLACES[place]}" if place < 3 else "the names' likeness"

        rows = np.arange(len(a)).repeat(len(self._keys))
        yield Features(rows, keys.ravel(), values.ravel() * self.value, name)

    def _read(self, batch: Batch) -> tuple[Array, Array]:
        """Each entity's vector, and the running total of the words outside mentions."""
        vectors = self._table.look_up(batch)
        order = batch.entity.argsort(kind="stable")
        order = order[batch.kind[order] != KINDS.index(PRONOUN)]
        tokens, owners = ranges(batch.start[order], batch.end[order])
        edges = batch.entity[order][owners].searchsorted(np.arange(len(batch.entity_ids) + 1))
        sums = running_total(vectors[tokens], np.int32)[edges]
        vectors[tokens], vectors[batch.is_punct] = 0, 0
        return unit_length(sums[1:] - sums[:-1]), running_total(vectors, np.int32)
