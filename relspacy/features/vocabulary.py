"""From feature keys to the columns of a sparse matrix."""

from collections.abc import Sequence

import numpy as np
from scipy.sparse import csr_array

from relspacy.features.arrays import Array, changes, running_total
from relspacy.features.base import Features

_FEW_KEYS = 2000


class Vocabulary:
    """The sorted keys of the features that a model knows. A key's place is its column."""

    def __init__(self, keys: Array) -> None:
        self.keys = keys
        self._padded = np.append(keys, np.iinfo(np.uint64).max)
        # Keys are spread evenly, so their top bits lead to within a place or two of them.
        bits = len(keys).bit_length() + 1
        self._shift = np.uint64(64 - bits)
        sizes = np.bincount((keys >> self._shift).view(np.int64), minlength=1 << bits)
        self._directory = running_total(sizes, np.int32)

    @classmethod
    def count(cls, keys: Array, minimum: int) -> "Vocabulary":
        """The keys that occur at least `minimum` times. Sorts `keys` in place."""
        keys.sort()
        starts = changes(keys).nonzero()[0]
        return cls(keys[starts[np.diff(starts, append=len(keys)) >= minimum]])

    def __len__(self) -> int:
        return len(self.keys)

    def columns(self, keys: Array) -> tuple[Array, Array]:
        """Each key's column, and whether it has one."""
        if len(keys) < _FEW_KEYS:
            places = self.keys.searchsorted(keys)
            return places, self._padded[places] == keys
        places = self._directory.take((keys >> self._shift).view(np.int64))
        found = self._padded.take(places)
        behind = (found < keys).nonzero()[0]
        while len(behind):
            places[behind] = moved = places[behind] + 1
            found[behind] = seen = self._padded.take(moved)
            behind = behind[seen < keys[behind]]
        return places, found == keys

    def matrix(self, blocks: Sequence[Features], row_count: int) -> csr_array:
        """The blocks' known features, with a repeated feature's values added."""
        rows, keys, values = join(blocks)
        columns, known = self.columns(keys)
        kept = known.nonzero()[0]
        kept = kept[rows[kept].argsort(kind="stable")]
        edges = running_total(np.bincount(rows[kept], minlength=row_count), np.int32)
        columns = columns[kept].astype(np.int32, copy=False)
        return csr_array((values[kept], columns, edges), shape=(row_count, len(self)))

    def binary_matrix(self, blocks: Sequence[Features], groups: Array) -> csr_array:
        """One row for each group of rows, with 1 for each feature that any of them has."""
        rows, keys, _ = join(blocks)
        columns, known = self.columns(keys)
        cells = (groups[rows] << 32 | columns)[known]
        cells.sort()
        cells = cells[changes(cells)]
        count = int(groups[-1]) + 1
        edges = cells.searchsorted(np.arange(count + 1) << 32).astype(np.int32)
        ones = np.ones(len(cells), dtype=np.float32)
        return csr_array((ones, cells.astype(np.int32), edges), shape=(count, len(self)))


def join(blocks: Sequence[Features]) -> tuple[Array, Array, Array]:
    """The rows, keys and values of all the blocks."""
    values = [
        np.full(len(block.keys), block.values)
        if isinstance(block.values, float | int)
        else block.values
        for block in blocks
    ]
    return (
        np.concatenate([block.rows for block in blocks]),
        np.concatenate([block.keys for block in blocks]),
        np.concatenate(values, dtype=np.float32),
    )
