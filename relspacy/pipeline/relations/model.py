"""A trained relation model, and its decisions."""

from dataclasses import dataclass, field

import numpy as np

from relspacy.features.arrays import Array, best_of_each
from relspacy.features.candidates import Candidates
from relspacy.features.vocabulary import Vocabulary
from relspacy.learners.linear import LinearModel
from relspacy.pipeline.relations.calibration import Calibration
from relspacy.pipeline.relations.claims import Claims, Readings, read_scores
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
        weighed = weigh(schema, self.rules, candidates, readings)
        claims, signals, premises = weighed
        score = self.calibration.probabilities(signals, claims.best.label) * claims.best.certainty
        if threshold is None and self.encoder.by_entity_pair:
            accepted = claims.best.margin > 0
        else:
            threshold = self.calibration.threshold if threshold is None else threshold
            accepted = score >= threshold
        if not schema.several_labels:
            accepted &= _is_best_of_pair(claims, score)
        inferred = np.zeros_like(accepted)
        if len(self.rules):
            unaided = signals.copy()
            unaided[:, RULE_SIGNALS] = 0
            own_score = self.calibration.probabilities(unaided, claims.best.label)
            own_score *= claims.best.certainty
            inferred = accepted & (own_score < threshold)
            # An inference stands only on premises that the text itself gives.
            stated = accepted & ~inferred
            inferred &= stated[premises].all(axis=0) & (premises[0] >= 0)
            score = np.where(accepted & ~stated & ~inferred, own_score, score)
            accepted = stated | inferred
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
