"""A second model, fitted on related pairs alone, that chooses among a label's subtypes."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array, vstack

from relspacy.features.arrays import Array
from relspacy.learners.linear import IMPOSSIBLE, Learner, LinearModel, Problem
from relspacy.pipeline.relations.examples import Examples
from relspacy.pipeline.relations.facts import Facts


@dataclass(frozen=True)
class Subtypes:
    """Class i is the subtype `names[i]` of the label `label[i]`. None stands for no subtype."""

    names: list[str | None]
    label: Array
    linear: LinearModel

    def choose(self, features: csr_array, rows: Array, labels: Array) -> Array:
        scores = self.linear.scores(features)[rows]
        return np.where(labels[:, None] == self.label, scores, IMPOSSIBLE).argmax(axis=1)


def fit_subtypes(learner: Learner, facts: Facts, seen: Sequence[Examples]) -> Subtypes | None:
    """A fact with no subtype, of a label that has some, teaches nothing here."""
    named = list(zip(facts.label.tolist(), (r.subtype for r in facts.records), strict=True))
    with_subtypes = sorted({pair for pair in named if pair[1] is not None})
    if not with_subtypes:
        return None
    plain = {label for label, _ in named} - {label for label, _ in with_subtypes}
    classes = [*with_subtypes, *((label, None) for label in sorted(plain))]
    class_label = np.array([label for label, _ in classes])
    numbers = {pair: number for number, pair in enumerate(with_subtypes)}
    fact_class = np.array([numbers.get(pair, -1) for pair in named])
    rows, targets = [], []
    for examples in seen:
        said = examples.statements
        known = fact_class[said.fact] >= 0
        rows.append(examples.features[said.row[known]])
        one_hot = np.eye(len(classes), dtype=np.float32)[fact_class[said.fact[known]]]
        targets.append(one_hot * said.shares(said.prior)[known, None].astype(np.float32))
    wanted = np.concatenate(targets)
    offsets = (class_label[wanted.argmax(axis=1), None] != class_label) * np.float32(IMPOSSIBLE)
    linear = learner.fit(Problem(vstack(rows, format="csr"), wanted, offsets))
    return Subtypes([name for _, name in classes], class_label, linear)
