"""Array idioms that features and decisions share."""

from hashlib import blake2b
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]


def ranges(starts: Array, ends: Array) -> tuple[Array, Array]:
    """Every position of every range, and the index of the range that it is in."""
    lengths = np.maximum(ends - starts, 0)
    owners = np.arange(len(lengths)).repeat(lengths)
    return np.arange(len(owners)) + (starts - lengths.cumsum() + lengths)[owners], owners


def changes(values: Array) -> Array:
    """True where a run of equal values starts."""
    starts = np.empty(len(values), dtype=bool)
    starts[:1] = True
    np.not_equal(values[1:], values[:-1], out=starts[1:])
    return starts


def running_total(values: Array, dtype: Any = np.int64) -> Array:
    """The sum of the values before each position, and then of all."""
    totals = np.zeros((len(values) + 1, *values.shape[1:]), dtype=dtype)
    values.cumsum(axis=0, dtype=dtype, out=totals[1:])
    return totals


def best_of_each(groups: Array, scores: Array) -> Array:
    """The index of each group's highest score, in the order of the groups. The first wins a tie."""
    order = np.lexsort((-scores, groups))
    return order[changes(groups[order])]


def find(sorted_values: Array, wanted: Array) -> tuple[Array, Array]:
    """The index of each wanted value, and whether it is there at all."""
    if not len(sorted_values):
        return np.zeros(len(wanted), dtype=np.int64), np.zeros(len(wanted), dtype=bool)
    places = np.minimum(sorted_values.searchsorted(wanted), len(sorted_values) - 1)
    return places, sorted_values[places] == wanted


def salt(name: str) -> np.uint64:
    """An odd 64-bit number for a name. A key is a sum of hashes, each times its own salt.

    Saved models hold such keys, so this must never change.
    """
    return np.uint64(int.from_bytes(blake2b(name.encode(), digest_size=8).digest()) | 1)
