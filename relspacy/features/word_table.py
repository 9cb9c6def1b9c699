"""Short word vectors: a pipeline's commonest words, cut to their main dimensions and to bytes."""

from functools import cache
from pathlib import Path

import numpy as np
from spacy.vocab import Vocab

from relspacy.features.arrays import Array, salt
from relspacy.features.batch import Batch
from relspacy.features.vocabulary import Vocabulary

# Saved models name this file instead of holding a copy, so it must never change.
BUNDLED_WORDS = Path(__file__).parent.parent / "bundled" / "words-v1.npz"
_LEVELS = 31
_WORDS_FOR_AXES = 30_000
_MIX = salt("word")  # spaCy gives a few common words small ids, and a Vocabulary needs them spread.


class WordTable:
    def __init__(self, keys: Array, vectors: Array) -> None:
        self.keys, self.vectors = keys, vectors
        self._vocabulary = Vocabulary(keys)
        self._padded = np.vstack([vectors, np.zeros_like(vectors[:1])])

    @classmethod
    def from_vocab(cls, vocab: Vocab, dimensions: int, words: int) -> "WordTable":
        """Pipelines list their commonest words first. Of the rarer ones, names matter most."""
        listed = list(vocab.vectors.key2row.items())
        common, rare = listed[: words // 2], listed[words // 2 :]
        rare.sort(key=lambda x: not (x[0] in vocab.strings and vocab.strings[x[0]].istitle()))
        keys, rows = np.array((common + rare)[:words], dtype=np.uint64).T
        vectors = unit_length(np.asarray(vocab.vectors.data)[rows])
        vectors -= vectors[:_WORDS_FOR_AXES].mean(axis=0)
        sample = vectors[:_WORDS_FOR_AXES]
        axes = np.linalg.eigh(sample.T @ sample)[1][:, ::-1]
        reduced = (unit_length(vectors @ axes[:, :dimensions]) * _LEVELS).round().astype(np.int8)
        order = (keys * _MIX).argsort()
        return cls((keys * _MIX)[order], reduced[order])

    def look_up(self, batch: Batch) -> Array:
        """Each token's vector as written, else in lower case, else zeros."""
        rows, known = self._vocabulary.columns(np.concatenate([batch.orth, batch.lower]) * _MIX)
        as_written, lowered = np.where(known, rows, -1).reshape(2, -1)
        return self._padded.take(np.where(as_written >= 0, as_written, lowered), axis=0)


@cache
def bundled_table() -> WordTable:
    with np.load(BUNDLED_WORDS) as arrays:
        return WordTable(arrays["keys"], arrays["vectors"])


def unit_length(vectors: Array) -> Array:
    vectors = vectors.astype(np.float32, copy=False)
    lengths = np.sqrt(np.einsum("...d,...d->...", vectors, vectors))
    return vectors / (lengths[..., None] + np.float32(1e-6))
