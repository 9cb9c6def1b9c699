"""What speaks for or against a claim beyond its own words: repeats, rivals and rules."""

from typing import NamedTuple

import numpy as np

from relspacy.features.arrays import Array, best_of_each, find, running_total
from relspacy.features.batch import Batch
from relspacy.features.candidates import Candidates, pair_code
from relspacy.pipeline.relations.claims import UNWORDED, Claims, Readings
from relspacy.pipeline.relations.rules import Rules, make_steps
from relspacy.pipeline.relations.schema import Schema

SIGNALS = (
    "the label",
    "the best mention pair",
    "its margin over unrelated",
    "its probability",
    "other mention pairs",
    "different sentences",
    "other labels of the pair",
    "the head's other tails",
    "the tail's other heads",
    "the head as a tail",
    "the tail as a head",
    "the same for its neighbours in a list",
    "a chain rule",
    "a chain rule, if doubtful",
    "an inverse rule",
)
LOG_ODDS = SIGNALS.index("the best mention pair")
RULE_SIGNALS = slice(SIGNALS.index("a chain rule"), None)


class Weighed(NamedTuple):
    claims: Claims
    signals: Array  # (claims, SIGNALS)
    premises: Array  # (2, claims): the claims from which the strongest rule concludes each, or -1.


def weigh(schema: Schema, rules: Rules, candidates: Candidates, readings: Readings) -> Weighed:
    claims = Claims(readings)
    support, premises = np.zeros((2, len(claims))), np.full((2, len(claims)), -1)
    if len(rules):
        claims, support, premises = _apply_rules(schema, rules, candidates, claims)
    best, sentence = claims.best, candidates.batch.sentence
    probability, count = best.probability, len(claims)
    # Training seldom sees doubtful co-reference, so that is applied after the calibration.
    clipped = (probability / (best.certainty + 1e-9)).clip(1e-4, 1 - 1e-4)
    # One number for each entity as the head of each label, and one for it as the tail.
    ends = np.array([best.head, best.tail]) * len(schema.labels) + best.label
    heads, tails = np.sort(ends, axis=None).searchsorted(ends)
    as_head = np.bincount(heads, probability, ends.size)
    as_tail = np.bincount(tails, probability, ends.size)
    sums = np.array(
        [
            np.add.reduceat(claims.readings.probability, claims.edges[:-1]) - probability,
            sentence[best.first] != sentence[best.second],
            _total_of_others(claims.pair_code, probability),
            as_head[heads] - probability,
            as_tail[tails] - probability,
            as_tail[heads],
            as_head[tails],
            _total_of_others(_list_codes(candidates.batch, best, len(schema.labels)), probability),
        ]
    )
    signals = np.empty((len(SIGNALS), count))
    signals[0], signals[1] = 1, np.log(clipped / (1 - clipped))
    signals[2], signals[3] = best.margin.clip(-6, 6), clipped
    signals[4 : RULE_SIGNALS.start] = np.log1p(sums)
    signals[RULE_SIGNALS] = support[0], support[0] * (1 - clipped), support[1]
    return Weighed(claims, signals.T, premises)


def _total_of_others(groups: Array, amounts: Array) -> Array:
    slots = np.sort(groups).searchsorted(groups)
    return np.bincount(slots, amounts)[slots] - amounts


def _list_codes(batch: Batch, best: Readings, label_count: int) -> Array:
    """Equal for claims of one label between the same two runs of like mentions."""
    gaps, types = batch.start[1:] - batch.end[:-1], batch.entity_type[batch.entity]
    runs = running_total((gaps < 1) | (gaps > 2) | (types[1:] != types[:-1]))
    return (runs[best.first] * len(runs) + runs[best.second]) * label_count + best.label


def _apply_rules(
    schema: Schema, rules: Rules, candidates: Candidates, claims: Claims
) -> tuple[Claims, Array, Array]:
    """Adds the claims that only a rule makes. Returns each claim's support by a chain and by an
    inverse, and its premises.
    """
    best, batch = claims.best, candidates.batch
    steps = make_steps(best.head, best.label, best.tail, best.probability, schema.symmetric)
    found = rules.apply(steps)
    rows, is_candidate = find(candidates.pair_code, pair_code(found.head, found.tail))
    types = np.zeros(len(batch.entity_ids), dtype=np.int64)
    types[batch.entity] = schema.type_numbers(batch)
    usable = is_candidate & schema.possible[found.label, types[found.head], types[found.tail]]
    head, label, tail, strength, rows = (column[usable] for column in (*found[:4], rows))
    codes = rows * len(schema.labels) + label
    old_codes = (
        candidates.pair_code.searchsorted(claims.pair_code) * len(schema.labels) + best.label
    )
    new = best_of_each(codes, strength)
    new = new[~find(old_codes, codes[new])[1]]
    faint = np.full(len(new), UNWORDED)
    added = Readings(
        candidates.first[rows[new]],
        candidates.second[rows[new]],
        head[new],
        label[new],
        tail[new],
        faint,
        np.ones(len(new)),
        np.log(faint),
        np.full(len(new), -1),
    )
    claims = Claims(Readings.join([claims.readings, added]))
    all_codes = np.sort(np.concatenate([old_codes, codes[new]]))
    claim = all_codes.searchsorted(codes)
    strength = strength * ((claims.best.head[claim] == head) | schema.symmetric[label])
    sources = all_codes.searchsorted(old_codes)[found.premises[:, usable]]
    support, premises = np.zeros((2, len(claims))), np.full((2, len(claims)), -1)
    np.maximum.at(support, ((sources[0] == sources[1]) * 1, claim), strength)
    strongest = best_of_each(claim, strength)
    strongest = strongest[strength[strongest] > 0]
    premises[:, claim[strongest]] = sources[:, strongest]
    return claims, support, premises
