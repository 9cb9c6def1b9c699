"""The pairs that might be related: entity pairs, each with the mention pairs that speak for it."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from relspacy.features.arrays import Array, changes, ranges
from relspacy.features.batch import Batch

# A mention pairs with this many later ones at most, so that a huge table stays linear.
MAX_NEIGHBOURS = 100


@dataclass(frozen=True)
class Candidates:
    """One row a mention pair, `first` before `second` in the text, sorted by entity pair."""

    batch: Batch
    first: Array
    second: Array
    pair_code: Array

    def __len__(self) -> int:
        return len(self.first)

    def rows(self, chosen: Array | slice) -> "Candidates":
        return Candidates(
            self.batch, self.first[chosen], self.second[chosen], self.pair_code[chosen]
        )

    def pair_numbers(self) -> Array:
        """Each row's entity pair, counted from 0."""
        return changes(self.pair_code).cumsum() - 1

    def sentence_gaps(self) -> Array:
        return self.batch.sentence[self.second] - self.batch.sentence[self.first]

    def certainty(self) -> Array:
        """How sure co-reference is of both of each row's mentions."""
        return self.batch.certainty[self.first] * self.batch.certainty[self.second]

    def slices(self, size: int) -> Iterator["Candidates"]:
        """About `size` rows at a time, dividing only an entity pair that has more than that."""
        start = 0
        while start < len(self):
            last_code = self.pair_code[min(start + size, len(self)) - 1]
            end = min(int(self.pair_code.searchsorted(last_code, "right")), start + 2 * size)
            yield self.rows(slice(start, end))
            start = end


def pair_code(one: Array, other: Array) -> Array:
    """One number for two entities, in either order."""
    return np.minimum(one, other) << 32 | np.maximum(one, other)


def find_candidates(batch: Batch, window: int) -> Candidates:
    """An entity pair's mention pairs within one sentence or, if it has none, its closest one
    within `window` sentences.
    """
    following = np.arange(1, len(batch.start) + 1)
    place = batch.token_doc[batch.start] << 32 | batch.sentence
    limits = np.minimum(place.searchsorted(place + window, "right"), following + MAX_NEIGHBOURS)
    second, first = ranges(following, limits)
    distinct = batch.entity[first] != batch.entity[second]
    first, second = first[distinct], second[distinct]
    found = Candidates(batch, first, second, pair_code(batch.entity[first], batch.entity[second]))
    if not window:
        return found.rows(found.pair_code.argsort(kind="stable"))
    gaps = found.sentence_gaps()
    distances = np.where(gaps > 0, batch.start[second] - batch.end[first], 0)
    order = np.lexsort((distances, gaps, found.pair_code))
    return found.rows(order[changes(found.pair_code[order]) | (gaps[order] == 0)])
