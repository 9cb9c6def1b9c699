"""Candidates as rows of a sparse matrix. Training and prediction share this."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from relspacy.features.arrays import Array, salt
from relspacy.features.base import Features, FeatureSet
from relspacy.features.batch import Batch
from relspacy.features.candidates import Candidates, find_candidates
from relspacy.features.vocabulary import Vocabulary
from relspacy.learners.linear import IMPOSSIBLE
from relspacy.pipeline.relations.schema import Schema

SLICE_ROWS = 2000  # Few enough for their features to stay in the processor's cache.
# With more classes than this, each pair of entity types gets its own weights, for its own classes.
MANY_CLASSES = 32
_EXPERT = salt("expert")


@dataclass(frozen=True)
class Encoder:
    """With `by_entity_pair`, an entity pair's rows all get the binary union of their features."""

    schema: Schema
    feature_sets: Sequence[FeatureSet]
    by_entity_pair: bool

    @property
    def has_experts(self) -> bool:
        return len(self.schema.class_label) > MANY_CLASSES and not self.by_entity_pair

    def candidates(self, batch: Batch) -> Candidates:
        """Those whose types allow some label."""
        found = find_candidates(batch, self.schema.window)
        return found.rows(self.schema.allowed[self.schema.type_pairs(found)].sum(axis=1) > 1)

    def offsets(self, candidates: Candidates) -> Array:
        allowed = self.schema.allowed[self.schema.type_pairs(candidates)]
        return ~allowed * np.float32(IMPOSSIBLE)

    def expert_keys(self, candidates: Candidates) -> Array:
        """For each row, the key of the feature that is its expert's bias."""
        a, b = self.schema.type_pairs(candidates)
        return ((np.minimum(a, b) << 16) + np.maximum(a, b) + 1).view(np.uint64) * _EXPERT

    def features(self, candidates: Candidates) -> list[Features]:
        blocks = [block for found in self.feature_sets for block in found.extract(candidates)]
        if not self.has_experts:
            return blocks
        experts = self.expert_keys(candidates)
        blocks = [block._replace(keys=block.keys + experts[block.rows]) for block in blocks]
        return [*blocks, Features(np.arange(len(candidates)), experts, 1.0, lambda _: "types")]

    def matrix(self, candidates: Candidates, vocabulary: Vocabulary) -> csr_array:
        return self.matrix_of(self.features(candidates), candidates, vocabulary)

    def matrix_of(
        self, blocks: list[Features], candidates: Candidates, vocabulary: Vocabulary
    ) -> csr_array:
        if not self.by_entity_pair:
            return vocabulary.matrix(blocks, len(candidates))
        pairs = candidates.pair_numbers()
        return vocabulary.binary_matrix(blocks, pairs)[pairs]
