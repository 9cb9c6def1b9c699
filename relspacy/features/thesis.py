"""The thesis's features (4.1): entity types, and the words and n-grams of shared sentences."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from relspacy.errors import RelspacyError
from relspacy.features.arrays import Array, changes, ranges, running_total, salt
from relspacy.features.base import Features, FeatureSet
from relspacy.features.batch import Batch
from relspacy.features.candidates import Candidates

# Of an endless "sentence", such as a table, only this many tokens around the pair count.
MAX_CONTEXT = 150
_ENDINGS = ("ations", "ation", "ings", "ing", "ers", "ies", "ied", "ed", "er", "es", "ly", "s", "e")
_TYPE, _TYPES = salt("type"), salt("types")


class EntityTypes(FeatureSet):
    """Each entity's type, and the two in sorted order."""

    def extract(self, candidates: Candidates) -> Iterator[Features]:
        batch = candidates.batch
        entities = batch.entity[np.stack([candidates.first, candidates.second], axis=1)]
        types = batch.entity_type[entities]
        both = types.min(axis=1) * _TYPES + types.max(axis=1) * _TYPES * np.uint64(3)

        def name(entry: int) -> str:
            row, slot = divmod(entry, 3)
            labels = [batch.entity_labels[entity] for entity in entities[row]]
            return f"type={labels[slot]}" if slot < 2 else f"types={' '.join(sorted(labels))}"

        keys = np.column_stack([types * _TYPE, both]).ravel()
        yield Features(np.arange(len(candidates)).repeat(3), keys, 1.0, name)


@dataclass
class Ngrams(FeatureSet):
    """Case-sensitive n-grams. Above order 1, the pair's mentions are replaced by their types."""

    order: int
    stop_words: bool = True
    stem: bool = False

    def __post_init__(self) -> None:
        if self.order < 1:
            raise RelspacyError(f"An n-gram's order must be 1 or more, not {self.order}.")

    def extract(self, candidates: Candidates) -> Iterator[Features]:
        batch = candidates.batch
        words, rows = self._contexts(candidates)
        count = max(len(words) - self.order + 1, 0)
        keys = np.zeros(count, dtype=np.uint64)
        for offset in range(self.order):
            keys += words[offset : offset + count] * _position_salt(self.order, offset)
        starts = (rows[:count] == rows[self.order - 1 :]).nonzero()[0]

        def name(entry: int) -> str:
            return batch.text(words[starts[entry] : starts[entry] + self.order])

        yield Features(rows[starts], keys[starts], 1.0, name)

    def _contexts(self, candidates: Candidates) -> tuple[Array, Array]:
        """The words of each sentence that a pair shares, and the first row that is in it."""
        batch, first, second = candidates.batch, candidates.first, candidates.second
        is_new = changes(candidates.pair_code) | changes(batch.sentence[first])
        is_new |= changes(batch.start[first] // MAX_CONTEXT) & _is_endless(batch, first)
        rows, context_of = is_new.nonzero()[0], is_new.cumsum() - 1
        anchor = batch.start[first[rows]]
        starts = np.maximum(batch.sentence_edges[batch.sentence[first[rows]]], anchor - MAX_CONTEXT)
        ends = batch.sentence_edges[batch.sentence[second[rows]] + 1]
        ends = np.minimum(ends, anchor + MAX_CONTEXT)
        tokens, owners = ranges(starts, ends)
        words = (batch.once("stems", _stems) if self.stem else batch.orth)[tokens]
        kept = np.ones(len(tokens), dtype=bool)
        if not self.stop_words:
            kept = ~batch.is_stop[tokens]
        if self.order > 1:
            shifts = running_total(ends - starts)[:-1] - starts
            mentions, contexts = np.concatenate([first, second]), np.tile(context_of, 2)
            inside = batch.end[mentions] <= ends[contexts]
            mentions, shifts = mentions[inside], shifts[contexts[inside]]
            heads = batch.start[mentions] + shifts
            words[heads], kept[heads] = batch.entity_type[batch.entity[mentions]], True
            kept[ranges(heads + 1, batch.end[mentions] + shifts)[0]] = False
        return words[kept], rows[owners[kept]]


@lru_cache
def _position_salt(order: int, offset: int) -> np.uint64:
    return salt(f"{order}-gram {offset}")


def _is_endless(batch: Batch, mentions: Array) -> Array:
    return np.diff(batch.sentence_edges)[batch.sentence[mentions]] > MAX_CONTEXT


def _stems(batch: Batch) -> Array:
    words, places = np.unique(batch.orth, return_inverse=True)
    return batch.hashes([_stem(batch.strings[word]) for word in words.tolist()])[places]


def _stem(word: str) -> str:
    """Remove a common English ending, as the thesis describes."""
    endings = (end for end in _ENDINGS if word.endswith(end) and len(word) - len(end) > 2)
    return word.removesuffix(next(endings, ""))
