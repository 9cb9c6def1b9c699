"""Trains the bundled relation model. Rebuild the ner and co-reference first."""

import argparse
from dataclasses import replace
from pathlib import Path

import numpy as np
import spacy
from scipy.sparse import csr_array
from spacy.tokens import Doc

from recipes.relations_data import read_sources, training_docs
from relspacy.features.vocabulary import Vocabulary
from relspacy.learners.linear import LinearModel
from relspacy.pipeline.bundled_ner import load_ner
from relspacy.pipeline.loading import (
    BUNDLED_RELATIONS,
    add_bundled_classifier,
    add_entity_components,
)
from relspacy.pipeline.relations.model import RelationModel

FEATURES = 230_000  # As many as fit beside the ner in 20 MB.
STEP = 1 / 512  # Rounded weights compress well.


def shrink(model: RelationModel) -> RelationModel:
    """Keep the features whose weights differ most between classes."""
    assert model.subtypes is not None
    spread = np.maximum(*(np.ptp(x.weights, axis=1) for x in (model.linear, model.subtypes.linear)))
    kept = np.sort((-spread).argsort(kind="stable")[:FEATURES])

    def rounded(linear: LinearModel, step: float) -> np.ndarray:
        return (linear.weights[kept] / step).round() * step + 0.0

    subtypes = LinearModel(
        csr_array(rounded(model.subtypes.linear, 8 * STEP)), model.subtypes.linear.bias
    )
    return replace(
        model,
        vocabulary=Vocabulary(model.vocabulary.keys[kept]),
        linear=LinearModel(rounded(model.linear, STEP), model.linear.bias),
        subtypes=replace(model.subtypes, linear=subtypes),
    )


def fit(docs: list[Doc], output: Path) -> None:
    classifier = add_bundled_classifier(spacy.blank("en")).fit(docs)
    classifier.trained_model = shrink(classifier.trained_model)
    classifier.to_disk(output)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--corpora", type=Path, required=True)
    parser.add_argument("--output", type=Path, default=BUNDLED_RELATIONS)
    arguments = parser.parse_args()
    front_end = load_ner()
    add_entity_components(front_end)
    sources = read_sources(arguments.corpora).items()
    docs = [doc for name, records in sources for doc in training_docs(front_end, name, records)]
    fit(docs, arguments.output)


if __name__ == "__main__":
    main()
