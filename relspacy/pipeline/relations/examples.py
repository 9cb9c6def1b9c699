"""Training examples: candidates, their features, and what the corpus says about them."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from relspacy.annotation import store
from relspacy.features.arrays import Array, changes, find
from relspacy.features.candidates import Candidates, pair_code
from relspacy.learners.linear import IMPOSSIBLE, Problem
from relspacy.pipeline.relations.encoding import Encoder
from relspacy.pipeline.relations.facts import Facts, entity_numbers
from relspacy.pipeline.relations.schema import UNRELATED, Schema, rows_of_facts


@dataclass(frozen=True)
class Statements:
    """One entry for each candidate row that might state each fact.

    A corpus says that two entities are related, but seldom which of their mention pairs says so.
    `bag` numbers the facts, and `prior` is a first guess at the row that states each.
    """

    row: Array
    fact: Array
    class_number: Array
    bag: Array
    prior: Array

    def shares(self, weights: Array) -> Array:
        return weights / np.bincount(self.bag, weights)[self.bag]


def find_statements(schema: Schema, candidates: Candidates, facts: Facts) -> Statements:
    batch = candidates.batch
    row, fact = rows_of_facts(candidates, facts)
    classes = schema.classes_of(candidates, row, facts.label[fact], facts.head[fact])
    # A fact that is listed twice, or both ways, counts once.
    _, once = np.unique(row * len(schema.class_label) + classes, return_index=True)
    once.sort()
    a, b = schema.type_pairs(candidates)
    once = once[schema.allowed[a[row[once]], b[row[once]], classes[once]]]
    row, fact, classes = row[once], fact[once], classes[once]
    first, second = candidates.first[row], candidates.second[row]
    prior = 1 / (np.maximum(batch.start[second] - batch.end[first], 0) + 4.0) ** 2
    starts = batch.char_start[batch.start[first]].tolist()
    for entry, (number, start) in enumerate(zip(fact.tolist(), starts, strict=True)):
        evidence = facts.records[number].evidence
        if evidence and not any(left <= start < right for left, right in evidence):
            prior[entry] *= 0.01
    return Statements(row, fact, classes, changes(fact).cumsum() - 1, prior)


@dataclass(frozen=True)
class Examples:
    """`weights` is how many candidates each row stands for, were it unrelated."""

    candidates: Candidates
    features: csr_array
    offsets: Array
    weights: Array
    statements: Statements

    def problem(self, belief: Array | None = None) -> Problem:
        """`belief` is how likely each statement is, by an earlier model."""
        found = self.statements
        targets = np.zeros_like(self.offsets)
        targets[:, UNRELATED] = self.weights
        targets[found.row, UNRELATED] = 0
        likelihood = found.prior if belief is None else np.sqrt(found.prior) * (belief + 1e-6)
        targets[found.row, found.class_number] = found.shares(likelihood)
        certainty = self.candidates.certainty()
        return Problem(self.features, targets * certainty[:, None].astype(np.float32), self.offsets)


def judged(candidates: Candidates, facts: Facts) -> Array:
    """Which rows the annotators looked at, or found related."""
    batch = candidates.batch
    judged_all, pairs = np.ones(len(batch.docs), dtype=bool), [facts.pair_code]
    for number, doc in enumerate(batch.docs):
        if (listed := store.read_scope(doc).pairs) is not None:
            judged_all[number], entities = False, entity_numbers(batch, number)
            numbers = [[entities[end] for end in pair] for pair in listed]
            pairs.append(pair_code(*np.array(numbers, dtype=np.int64).reshape(-1, 2).T))
    is_listed = find(np.unique(np.concatenate(pairs)), candidates.pair_code)[1]
    return judged_all[doc_numbers(candidates)] | is_listed


def class_offsets(encoder: Encoder, candidates: Candidates, labels_sought: Array) -> Array:
    """Rules out what the types forbid, and the labels that a row's annotators did not seek."""
    sought = labels_sought[:, encoder.schema.class_label]
    sought[:, UNRELATED] = True
    offsets = encoder.offsets(candidates)
    offsets[~sought[doc_numbers(candidates)]] = IMPOSSIBLE
    return offsets


def doc_numbers(candidates: Candidates) -> Array:
    return candidates.batch.token_doc[candidates.batch.start[candidates.first]]
