"""Training: from annotated Docs to a `RelationModel`."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from scipy.sparse import vstack

from relspacy.annotation import store
from relspacy.errors import RelspacyError
from relspacy.features.arrays import Array, changes, find
from relspacy.features.base import FeatureSet
from relspacy.features.batch import Batch
from relspacy.features.candidates import Candidates
from relspacy.features.vocabulary import Vocabulary
from relspacy.learners.linear import LinearModel, Problem, log_softmax
from relspacy.pipeline.relations import examples, sources
from relspacy.pipeline.relations.calibration import Calibration, fit_calibration
from relspacy.pipeline.relations.claims import read_scores
from relspacy.pipeline.relations.encoding import SLICE_ROWS, Encoder
from relspacy.pipeline.relations.examples import Examples
from relspacy.pipeline.relations.experts import fit_experts
from relspacy.pipeline.relations.facts import Facts
from relspacy.pipeline.relations.model import RelationModel
from relspacy.pipeline.relations.rules import NO_RULES, Rules, learn_rules
from relspacy.pipeline.relations.schema import learn_schema
from relspacy.pipeline.relations.settings import Settings
from relspacy.pipeline.relations.signals import weigh
from relspacy.pipeline.relations.subtypes import fit_subtypes

MAX_TUNING_ROWS = 150_000  # Each is fitted once a fold.
MAX_DISTANT_NEGATIVES = 100_000  # Unrelated pairs across sentences are many and alike.
MANY_ROWS = 30_000  # From here on, a feature that occurs once is not worth its memory.
BASE_WEIGHT = 0.8  # How much of the first model's opinion the second starts from.


def fit_model(
    batch: Batch, settings: Settings, feature_sets: Sequence[FeatureSet]
) -> RelationModel:
    return _Training(batch, settings, feature_sets).fit()


class _Training:
    """The *tuning* rows are those of trusted documents. Any others train a *base* model first,
    whose scores the tuning rows then correct. So the folds never refit the larger part.
    """

    vocabulary: Vocabulary

    def __init__(
        self, batch: Batch, settings: Settings, feature_sets: Sequence[FeatureSet]
    ) -> None:
        self.settings, self.batch = settings, batch
        self.random = np.random.default_rng(settings.seed)
        labels = sorted({r.label for doc in batch.docs for r in store.read_relations(doc)})
        self.facts = Facts(self.batch, labels)
        if not len(self.facts):
            raise RelspacyError("The training documents hold no relation between two entities.")
        self.schema = learn_schema(self.batch, self.facts, labels, settings)
        self.encoder = Encoder(self.schema, feature_sets, settings.is_thesis)
        candidates = self.encoder.candidates(self.batch)
        self.candidates = candidates.rows(examples.judged(candidates, self.facts))
        self.is_related = find(np.unique(self.facts.pair_code), self.candidates.pair_code)[1]
        if not self.is_related.any():
            raise RelspacyError(
                f"No related entities lie within {self.schema.window} sentences of each other. "
                "Check the corpus with `relspacy inspect`, or raise the classifier's `window`."
            )
        self.sought = sources.labels_sought(self.batch, self.facts, labels)

    def fit(self) -> RelationModel:
        if self.settings.is_thesis:
            return self._fit_as_thesis()
        is_tuning = self._choose_tuning_rows()
        base_rows, base_weights = self._sample(~is_tuning)
        parts = [self.candidates.rows(is_tuning), self.candidates.rows(base_rows)]
        self.vocabulary = self._count_features(parts)
        tuning = self._examples(parts[0], np.ones(len(parts[0])))
        seen, base = [tuning], None
        if len(base_rows):
            seen.append(self._examples(parts[1], base_weights))
            base = self._fit_linear(seen[1].problem(), seen[1].candidates)
            tuning = replace(
                tuning, offsets=tuning.offsets + BASE_WEIGHT * base.scores(tuning.features)
            )
        scores = self._out_of_fold_scores(tuning)
        found = tuning.statements
        belief = np.exp(log_softmax(scores)[found.row, found.class_number])
        linear = self._fit_linear(tuning.problem(belief), tuning.candidates)
        if base is not None:
            linear = LinearModel(
                linear.weights + BASE_WEIGHT * base.weights, linear.bias + BASE_WEIGHT * base.bias
            )
        rules = NO_RULES
        if self.settings.rules:
            rules = learn_rules(self.facts, self.schema.symmetric, tuning.candidates.pair_code)
        calibration = self._calibrate(tuning, scores, rules)
        subtypes = fit_subtypes(self.settings.learner, self.facts, seen)
        return RelationModel(self.encoder, self.vocabulary, linear, subtypes, rules, calibration)

    def _fit_as_thesis(self) -> RelationModel:
        self.vocabulary = self._count_features([self.candidates])
        found = self._examples(self.candidates, np.ones(len(self.candidates)))
        # Of a pair's labels the first listed counts.
        classes, said = np.zeros(len(self.candidates), dtype=int), found.statements
        classes[said.row[::-1]] = said.class_number[::-1]
        pairs = changes(self.candidates.pair_code)
        class_count = len(self.schema.class_label)
        problem = Problem.from_classes(found.features[pairs], classes[pairs], class_count)
        linear = self.settings.learner.fit(problem)
        calibration = Calibration.untuned(len(self.schema.labels))
        subtypes = fit_subtypes(self.settings.learner, self.facts, [found])
        return RelationModel(self.encoder, self.vocabulary, linear, subtypes, NO_RULES, calibration)

    def _choose_tuning_rows(self) -> Array:
        """The trusted documents, or of very many a sample."""
        trusted = sources.trusted_docs(self.schema, self.candidates, self.is_related, self.sought)
        docs = examples.doc_numbers(self.candidates)
        order = self.random.permutation(trusted.nonzero()[0])
        sizes = np.bincount(docs, minlength=len(trusted))[order]
        return np.isin(docs, order[sizes.cumsum() - sizes < MAX_TUNING_ROWS])

    def _sample(self, wanted: Array) -> tuple[Array, Array]:
        """The wanted rows, with the distant unrelated ones thinned, and what each stands for."""
        distant = wanted & ~self.is_related & (self.candidates.sentence_gaps() > 0)
        share = min(1, MAX_DISTANT_NEGATIVES / max(distant.sum(), 1))
        rows = (wanted & (~distant | (self.random.random(len(wanted)) < share))).nonzero()[0]
        return rows, np.where(distant[rows], 1 / share, 1)

    def _count_features(self, parts: list[Candidates]) -> Vocabulary:
        keys = [
            block.keys
            for part in parts
            for piece in part.slices(SLICE_ROWS)
            for block in self.encoder.features(piece)
        ]
        is_large = sum(map(len, parts)) > MANY_ROWS and not self.settings.is_thesis
        return Vocabulary.count(np.concatenate(keys), 2 if is_large else 1)

    def _examples(self, candidates: Candidates, weights: Array) -> Examples:
        pieces = [self.encoder.matrix(x, self.vocabulary) for x in candidates.slices(SLICE_ROWS)]
        features = vstack(pieces, format="csr")
        features.sum_duplicates()
        offsets = examples.class_offsets(self.encoder, candidates, self.sought)
        statements = examples.find_statements(self.schema, candidates, self.facts)
        return Examples(candidates, features, offsets, weights, statements)

    def _fit_linear(self, problem: Problem, candidates: Candidates) -> LinearModel:
        if not self.encoder.has_experts:
            return self.settings.learner.fit(problem)
        bias_columns = self.vocabulary.columns(self.encoder.expert_keys(candidates))[0]
        return fit_experts(self.settings.learner, problem, bias_columns)

    def _out_of_fold_scores(self, tuning: Examples) -> Array:
        """Each row's scores by a model that has not seen its document."""
        groups = changes(examples.doc_numbers(tuning.candidates)).cumsum() - 1
        if groups[-1] + 1 < self.settings.folds:
            groups = tuning.candidates.pair_numbers()
        folds = self.random.permutation(groups[-1] + 1)[groups] % self.settings.folds
        problem, scores = tuning.problem(), tuning.offsets.copy()
        for fold in np.unique(folds) if groups[-1] else ():
            kept, held = (folds != fold).nonzero()[0], (folds == fold).nonzero()[0]
            model = self._fit_linear(problem.rows(kept), tuning.candidates.rows(kept))
            scores[held] += model.scores(tuning.features[held])
        return scores

    def _calibrate(self, tuning: Examples, scores: Array, rules: Rules) -> Calibration:
        candidates, found, schema = tuning.candidates, tuning.statements, self.schema
        readings, _ = read_scores(schema, candidates, scores)
        claims, signals, _ = weigh(schema, rules, candidates, readings)
        best = claims.best

        def codes(head: Array, label: Array, tail: Array) -> Array:
            swap = schema.symmetric[label] & (head > tail)
            pairs = np.where(swap, tail, head) * len(self.batch.entity_ids) + np.where(
                swap, head, tail
            )
            return pairs * len(schema.labels) + label

        facts = self.facts
        true = np.unique(codes(facts.head, facts.label, facts.tail)[found.fact])
        is_right = find(true, codes(best.head, best.label, best.tail))[1]
        return fit_calibration(signals, best.label, is_right, len(schema.labels), len(true))
