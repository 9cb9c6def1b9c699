"""The relation classifier, its learners and its feature sets."""

from collections.abc import Callable
from typing import Any

from spacy import registry
from spacy.language import Language


@Language.factory(
    "relation_classifier",
    default_config={
        "method": "mentions",
        "threshold": None,
        "window": None,
        "symmetric": None,
        "argument_types": {},
        "rules": True,
        "folds": 4,
        "seed": 0,
        "learner": {"@misc": "relspacy.MaxEnt.v1"},
        "features": {
            "context": {"@misc": "relspacy.PairContext.v1"},
            "syntax": {"@misc": "relspacy.DependencyPaths.v1"},
            "vectors": {"@misc": "relspacy.WordVectors.v1"},
        },
        "scorer": {"@scorers": "relspacy.RelationScorer.v1"},
    },
    default_score_weights={
        "rel_micro_f": 1.0,
        "rel_micro_p": 0.0,
        "rel_micro_r": 0.0,
        "rel_per_label": None,
    },
)
def make_relation_classifier(
    nlp: Language,
    name: str,
    method: str,
    threshold: float | None,
    window: int | None,
    symmetric: list[str] | None,
    argument_types: dict[str, list[list[str]]],
    rules: bool,
    folds: int,
    seed: int,
    learner: Any,
    features: dict[str, Any],
    scorer: Callable[..., dict[str, Any]] | None,
) -> Any:
    from relspacy.pipeline.relations.component import RelationClassifier
    from relspacy.pipeline.relations.settings import Settings

    used = {title: found for title, found in features.items() if found is not None}
    settings = Settings(
        learner, used, method, window, symmetric, argument_types, rules, folds, seed
    )
    return RelationClassifier(name, settings, threshold=threshold, scorer=scorer)


@registry.misc("relspacy.MaxEnt.v1")
def make_maxent(variance: float = 0.2, tolerance: float = 0.02) -> Any:
    from relspacy.learners.maxent import MaxEnt

    return MaxEnt(variance, tolerance)


@registry.misc("relspacy.IterativeScaling.v1")
def make_iterative_scaling(variance: float = 1.0, iterations: int = 100) -> Any:
    from relspacy.learners.iterative_scaling import IterativeScaling

    return IterativeScaling(variance, iterations)


@registry.misc("relspacy.NaiveBayes.v1")
def make_naive_bayes(smoothing: float = 1.0) -> Any:
    from relspacy.learners.naive_bayes import NaiveBayes

    return NaiveBayes(smoothing)


@registry.misc("relspacy.Winnow.v1")
def make_winnow(alpha: float = 2.0, beta: float = 2.0, epochs: int = 1) -> Any:
    from relspacy.learners.winnow import Winnow

    return Winnow(alpha, beta, epochs)


@registry.misc("relspacy.BalancedWinnow.v1")
def make_balanced_winnow(
    alpha: float = 1.02, margin: float = 4.0, epochs: int = 4, seed: int = 0
) -> Any:
    from relspacy.learners.winnow import BalancedWinnow

    return BalancedWinnow(alpha, margin, epochs, seed)


@registry.misc("relspacy.PairContext.v1")
def make_pair_context(type_groups: dict[str, str] | None = None) -> Any:
    from relspacy.features.context import PairContext
    from relspacy.features.templates import BAGS, TEMPLATES

    return PairContext(TEMPLATES, BAGS, type_groups or {})


@registry.misc("relspacy.DependencyPaths.v1")
def make_dependency_paths(value: float = 1.0) -> Any:
    from relspacy.features.syntax import DependencyPaths

    return DependencyPaths(value)


@registry.misc("relspacy.WordVectors.v1")
def make_word_vectors(dimensions: int = 128, words: int = 200_000, value: float = 4.0) -> Any:
    from relspacy.features.vectors import WordVectors

    return WordVectors(dimensions, words, value)


@registry.misc("relspacy.EntityTypes.v1")
def make_entity_types() -> Any:
    from relspacy.features.thesis import EntityTypes

    return EntityTypes()


@registry.misc("relspacy.Ngrams.v1")
def make_ngrams(order: int, stop_words: bool = True, stem: bool = False) -> Any:
    from relspacy.features.thesis import Ngrams

    return Ngrams(order, stop_words, stem)
