"""A trained relation model, and its decisions."""

from dataclasses import dataclass, field

import numpy as np

from relspacy.features.arrays import Array, best_of_each
from relspacy.features.candidates import Candidates
from relspacy.features.vocabulary import Vocabulary
from relspacy.learners.linear import LinearModel
from relspacy.pipeline.relations.calibration import Calibration
from relspacy.pipeline.relations.claims import UNWORDED, Claims, Readings, read_scores
from relspacy.pipeline.relations.encoding import SLICE_ROWS, Encoder
from relspacy.pipeline.relations.rules import Rules
from relspacy.pipeline.relations.signals import RULE_SIGNALS, Weighed, weigh
from relspacy.pipeline.relations.subtypes import Subtypes


@dataclass(frozen=True)
class Decisions:
    """For each claim: its probability, whether it is accepted, and whether only a rule did that."""

    weighed: Weighed
    score: Array
    accepted: Array
    inferred: Array


@dataclass(frozen=True)
class RelationModel:
    encoder: Encoder
    vocabulary: Vocabulary
    linear: LinearModel
    subtypes: Subtypes | None
    rules: Rules
    calibration: Calibration
    strongest: dict[str, list[tuple[str, float]]] = field(default_factory=dict)

    def decide(self, candidates: Candidates, threshold: float | None) -> Decisions:
        schema = self.encoder.schema
        readings = Readings.join([self._read(part) for part in candidates.slices(SLICE_ROWS)])
        claims, signals, premises = weighed = weigh(schema, self.rules, candidates, readings)
        score = self.calibration.probabilities(signals, claims.best.label) * claims.best.certainty
        if threshold is None and self.encoder.by_entity_pair:
            accepted = claims.best.margin > 0
        else:
            threshold = self.calibration.threshold if threshold is None else threshold
            accepted = score >= threshold
        if not schema.several_labels:
            accepted &= _is_best_of_pair(claims, score)
        if not len(self.rules):
            return Decisions(weighed, score, accepted, np.zeros_like(accepted))
        unaided = signals.copy()
        unaided[:, RULE_SIGNALS] = 0
        needs_rule = self.calibration.probabilities(unaided, claims.best.label) < threshold
        # A premise is a reported fact with better wording, so that no inference runs in a circle.
        wording = claims.best.probability
        sound = (premises >= 0) & accepted[premises] & (wording[premises] > wording)
        inferred = accepted & needs_rule & sound.all(axis=0)
        accepted &= inferred | (wording > UNWORDED)
        return Decisions(weighed, score, accepted, inferred)

    def _read(self, candidates: Candidates) -> Readings:
        features = self.encoder.matrix(candidates, self.vocabulary)
        scores = self.linear.scores(features) + self.encoder.offsets(candidates)
        readings, rows = read_scores(self.encoder.schema, candidates, scores)
        if self.subtypes is None:
            return readings
        return readings._replace(subtype=self.subtypes.choose(features, rows, readings.label))


def _is_best_of_pair(claims: Claims, score: Array) -> Array:
    is_best = np.zeros(len(claims), dtype=bool)
    is_best[best_of_each(claims.pair_code, score)] = True
    return is_best
