"""Inverse and chain rules, learned from the corpus: a town in a county in a state is in that state.

Every fact is two *steps*, one from each end. Step 2 * label runs from head to tail, and step
2 * label + 1 back. A rule concludes a step from one step, or from two in a row.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from relspacy.features.arrays import Array, changes, find, ranges
from relspacy.features.candidates import pair_code
from relspacy.pipeline.relations.facts import Facts

MIN_HITS = 20
MIN_CONFIDENCE = 0.4
MIN_PREMISE = 0.1
MAX_BRANCHES = 24  # Of a much-related entity's steps only the likeliest are followed.
_CODES = 1 << 12  # More than there are steps; the last is "no second step".


class Steps(NamedTuple):
    start: Array
    code: Array
    end: Array
    strength: Array
    premise: Array  # Which fact or claim it comes from.


class Conclusions(NamedTuple):
    head: Array
    label: Array
    tail: Array
    strength: Array
    premises: Array  # (2, n); both the same for an inverse.


class _Paths(NamedTuple):
    start: Array
    body: Array
    end: Array
    strength: Array
    premises: Array


def make_steps(head: Array, label: Array, tail: Array, strength: Array, symmetric: Array) -> Steps:
    """Sorted by where they start, the strongest first."""
    premise = (strength > MIN_PREMISE).nonzero()[0]
    head, label, tail = head[premise], label[premise], tail[premise]
    premise, start = np.concatenate([premise, premise]), np.concatenate([head, tail])
    order = np.lexsort((-strength[premise], start))
    code = np.concatenate([2 * label, 2 * label + ~symmetric[label]])
    end, premise = np.concatenate([tail, head])[order], premise[order]
    return Steps(start[order], code[order], end, strength[premise], premise)


@dataclass(frozen=True)
class Rules:
    """Sorted by `body`. They all conclude a label from head to tail."""

    body: Array
    label: Array
    confidence: Array

    def __len__(self) -> int:
        return len(self.body)

    def apply(self, steps: Steps) -> Conclusions:
        paths = _paths(steps)
        rule, path = ranges(
            self.body.searchsorted(paths.body), self.body.searchsorted(paths.body, "right")
        )
        return Conclusions(
            paths.start[path],
            self.label[rule],
            paths.end[path],
            paths.strength[path] * self.confidence[rule],
            paths.premises[:, path],
        )


NO_RULES = Rules(*np.zeros((3, 0), dtype=np.int64))


def learn_rules(facts: Facts, symmetric: Array, candidate_pairs: Array) -> Rules:
    """Only paths between candidates count: elsewhere the corpus may not have looked."""
    triples = np.stack([facts.head, facts.label, facts.tail])
    triples[::2, symmetric[facts.label]] = np.sort(triples[::2, symmetric[facts.label]], axis=0)
    head, label, tail = np.unique(triples, axis=1)
    steps = make_steps(head, label, tail, np.ones(len(head)), symmetric)
    paths = _paths(steps)
    judged = find(candidate_pairs, pair_code(paths.start, paths.end))[1]
    body, ends = np.unique(np.stack([paths.body, paths.start << 32 | paths.end])[:, judged], axis=1)
    forward = steps.code % 2 == 0
    known_ends, known_label = (steps.start << 32 | steps.end)[forward], steps.code[forward] // 2
    order = known_ends.argsort()
    known_ends, known_label = known_ends[order], known_label[order]
    known, path = ranges(known_ends.searchsorted(ends), known_ends.searchsorted(ends, "right"))
    (rule_body, rule_label), hits = np.unique(
        np.stack([body[path], known_label[known]]), axis=1, return_counts=True
    )
    bodies = body[changes(body)]
    chances = np.diff(body.searchsorted(bodies), append=len(body))[bodies.searchsorted(rule_body)]
    confidence = hits / (chances + 5)
    is_trivial = rule_body == 2 * rule_label * _CODES + _CODES - 1
    kept = (hits >= MIN_HITS) & (confidence >= MIN_CONFIDENCE) & ~is_trivial
    return Rules(rule_body[kept], rule_label[kept], confidence[kept])


def _paths(steps: Steps) -> _Paths:
    """Every step alone, and every two in a row that lead somewhere new."""
    starts = steps.start.searchsorted(steps.end)
    ends = np.minimum(steps.start.searchsorted(steps.end, "right"), starts + MAX_BRANCHES)
    second, first = ranges(starts, ends)
    onward = steps.end[second] != steps.start[first]
    alone = np.arange(len(steps.start))
    first, second = np.concatenate([alone, first[onward]]), np.concatenate([alone, second[onward]])
    second_code, second_strength = steps.code[second], steps.strength[second]
    second_code[: len(alone)], second_strength[: len(alone)] = _CODES - 1, 1
    return _Paths(
        steps.start[first],
        steps.code[first] * _CODES + second_code,
        steps.end[second],
        steps.strength[first] * second_strength,
        steps.premise[np.stack([first, second])],
    )
