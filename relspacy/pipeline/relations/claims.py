"""From scores of mention pairs to claims about entity pairs."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from relspacy.features.arrays import Array, best_of_each, changes
from relspacy.features.candidates import Candidates, pair_code
from relspacy.learners.linear import log_softmax
from relspacy.pipeline.relations.schema import UNRELATED, Schema

FLOOR = 0.01  # Less likely readings are not worth weighing.
UNWORDED = FLOOR / 2  # The probability given to a reading that only a rule supplies.


class Readings(NamedTuple):
    """One entry for each label that a mention pair might state."""

    first: Array
    second: Array
    head: Array
    label: Array
    tail: Array
    probability: Array  # Already multiplied by `certainty`.
    certainty: Array  # That co-reference gave both mentions to the right entities.
    margin: Array  # The log odds against `unrelated`.
    subtype: Array

    def rows(self, chosen: Array) -> "Readings":
        return Readings(*(column[chosen] for column in self))

    @classmethod
    def join(cls, parts: Sequence["Readings"]) -> "Readings":
        return parts[0] if len(parts) == 1 else cls(*map(np.concatenate, zip(*parts, strict=True)))


def read_scores(schema: Schema, candidates: Candidates, scores: Array) -> tuple[Readings, Array]:
    """The readings above the floor, and the row of each."""
    batch = candidates.batch
    probabilities = np.exp(log_softmax(scores))
    likely = probabilities > FLOOR
    likely[:, UNRELATED] = False
    rows, classes = likely.nonzero()
    first, second, label = (
        candidates.first[rows],
        candidates.second[rows],
        schema.class_label[classes],
    )
    types = schema.type_numbers(batch)
    head_first = schema.head_first[label, types[first], types[second]]
    head_first = (head_first != schema.class_reversed[classes]) | schema.symmetric[label]
    one, other = batch.entity[first], batch.entity[second]
    certainty = candidates.certainty()[rows]
    readings = Readings(
        first,
        second,
        np.where(head_first, one, other),
        label,
        np.where(head_first, other, one),
        probabilities[rows, classes] * certainty,
        certainty,
        scores[rows, classes] - scores[rows, UNRELATED],
        np.full(len(rows), -1),
    )
    return readings, rows


class Claims:
    """One claim an entity pair and label, in the direction of its best reading.

    Claim i has the readings from `edges[i]` to `edges[i + 1]`, the best first.
    """

    def __init__(self, readings: Readings) -> None:
        pairs = pair_code(readings.head, readings.tail)
        order = np.lexsort((-readings.probability, readings.label, pairs))
        self.readings, pairs = readings.rows(order), pairs[order]
        starts = (changes(pairs) | changes(self.readings.label)).nonzero()[0]
        self.edges = np.concatenate((starts, [len(order)]))
        self.best, self.pair_code = self.readings.rows(starts), pairs[starts]

    def subtypes(self) -> Array:
        """That of each claim's plainest wording, which is often one with a pronoun."""
        claim = np.arange(len(self)).repeat(self.edges[1:] - self.edges[:-1])
        is_credible = self.readings.probability >= self.best.probability[claim] / 2
        margins = np.where(is_credible, self.readings.margin, -np.inf)
        return self.readings.subtype[best_of_each(claim, margins)]

    def __len__(self) -> int:
        return len(self.pair_code)
