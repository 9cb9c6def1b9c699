"""Scorers."""

from collections.abc import Callable, Collection, Iterable
from typing import Any

import spacy
from spacy.training import Example


def score_relations(
    examples: Iterable[Example], *, symmetric_labels: Collection[str] | None = None, **_: Any
) -> dict[str, Any]:
    from relspacy.evaluation.examples import score_examples

    return score_examples(examples, symmetric_labels or ())


@spacy.registry.scorers("relspacy.RelationScorer.v1")
def make_relation_scorer() -> Callable[..., dict[str, Any]]:
    return score_relations
