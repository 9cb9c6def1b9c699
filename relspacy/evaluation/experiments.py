"""The thesis's experiments (section 5), and those that it leaves for future work."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from itertools import combinations, product
from typing import Any

from spacy.language import Language
from tqdm import tqdm

from relspacy.annotation.records import RelationRecord
from relspacy.errors import RelspacyError
from relspacy.evaluation.counts import Confusion
from relspacy.evaluation.runs import evaluate, split_annotated, unlabelled_doc
from relspacy.evaluation.scores import Evaluation, score
from relspacy.evaluation.significance import Difference, paired_test
from relspacy.formats import Record, doc_to_record, record_to_doc
from relspacy.formats.writing import blank_pipeline
from relspacy.pipeline.loading import CLASSIFIER

Config = dict[str, Any]

LEARNERS: dict[str, Config] = {
    "Naive Bayes": {"@misc": "relspacy.NaiveBayes.v1"},
    # Stopping sooner moves the F1 by as much as the smaller effects that are under study.
    "MaxEnt": {"@misc": "relspacy.MaxEnt.v1", "variance": 1.0, "tolerance": 0.0001},
    "Winnow": {"@misc": "relspacy.Winnow.v1"},
}
STRONGEST_FEATURES = 6


def thesis_features(highest_order: int = 3, **options: bool) -> dict[str, Config]:
    names = ("tokens", "digrams", "trigrams", "fourgrams", "fivegrams")[:highest_order]
    ngrams = {
        name: {"@misc": "relspacy.Ngrams.v1", "order": order, **options}
        for order, name in enumerate(names, 1)
    }
    return {"types": {"@misc": "relspacy.EntityTypes.v1"}, **ngrams}


FEATURES = thesis_features()
FEATURE_SETS = [names for size in range(1, 5) for names in combinations(FEATURES, size)]
VARIATIONS = {
    "without stop words": thesis_features(stop_words=False),
    "with stemming": thesis_features(stem=True),
    "with 4-grams": thesis_features(4),
    "with 4- and 5-grams": thesis_features(5),
}


@dataclass
class Experiments:
    """All by the thesis's measure, on given entities. `best` is the thesis's best setting."""

    training: Counter[str]
    shared_documents: int  # In both sets, and so left out of training.
    best: Evaluation
    strongest: dict[str, list[tuple[str, float]]]
    runs: dict[tuple[str, tuple[str, ...]], Confusion] = field(default_factory=dict)
    variations: dict[str, tuple[Confusion, Difference]] = field(default_factory=dict)
    fine: Confusion | None = None  # Trained and scored on label/subtype.


def run_experiments(
    training: Iterable[Record],
    test: Iterable[Record],
    *,
    lang: str = "en",
    future_work: bool = False,
) -> Experiments:
    """Train each learner on each combination of the thesis's feature sets.

    `future_work` adds stop words, stemming, longer n-grams, and coarse against fine labels.
    """
    (training, _), (test, unannotated) = split_annotated(training), split_annotated(test)
    texts = {record.text for record in test}
    separate = [record for record in training if record.text not in texts]
    if not separate:
        raise RelspacyError("Every training document is also in the test set.")
    shared, training = len(training) - len(separate), separate
    bench = _Bench(_relabelled(training, _coarse), _relabelled(test, _coarse), lang)
    classifier = bench.fit(LEARNERS["MaxEnt"], FEATURES)
    results = Experiments(
        training=bench.training_distribution(),
        shared_documents=shared,
        best=replace(evaluate(bench.nlp, bench.test, curves=True), unannotated=unannotated),
        strongest=classifier.strongest_features(STRONGEST_FEATURES),
    )
    for learner, names in _progress(list(product(LEARNERS, FEATURE_SETS))):
        predicted = bench.predict(LEARNERS[learner], {name: FEATURES[name] for name in names})
        results.runs[learner, names] = score(bench.test, predicted).confusion
    if not future_work:
        return results
    varied = {
        name: bench.predict(LEARNERS["MaxEnt"], features)
        for name, features in _progress(list(VARIATIONS.items()))
    }
    if all(any(r.subtype for x in part for r in x.relations or ()) for part in (training, test)):
        fine = _Bench(_relabelled(training, _fine), _relabelled(test, _fine), lang)
        predicted = fine.predict(LEARNERS["MaxEnt"], FEATURES)
        results.fine = score(fine.test, predicted).confusion
        coarse = {_fine(r): r.label for record in training for r in record.relations or ()}
        varied["trained on fine labels"] = _relabelled(predicted, lambda r: coarse[r.label])
    for name, predicted in varied.items():
        evaluation = score(bench.test, predicted)
        counts = ([d.pair_counts for d in e.documents] for e in (evaluation, results.best))
        results.variations[name] = evaluation.confusion, paired_test(*counts)
    return results


class _Bench:
    """The documents, tokenized and split into sentences once for all runs."""

    def __init__(self, training: list[Record], test: list[Record], lang: str) -> None:
        self.nlp: Language = blank_pipeline(lang)
        self.nlp.add_pipe("relspacy_sentencizer", config={"extended": False})
        self.test = test
        self._training_docs = list(self.nlp.pipe(record_to_doc(self.nlp, r) for r in training))
        self._test_docs = list(self.nlp.pipe(unlabelled_doc(self.nlp, r) for r in test))
        self._unlabelled = [doc_to_record(doc, tokens=False) for doc in self._test_docs]

    def training_distribution(self) -> Counter[str]:
        records = [doc_to_record(doc, tokens=False) for doc in self._training_docs]
        return score(records, records).confusion.distribution

    def fit(self, learner: Config, features: dict[str, Config]) -> Any:
        if self.nlp.has_pipe(CLASSIFIER):
            self.nlp.remove_pipe(CLASSIFIER)
        # spaCy merges a config with the defaults, so the default feature sets are turned off.
        defaults = (self.nlp.get_factory_meta(CLASSIFIER).default_config or {})["features"]
        chosen = dict.fromkeys(defaults) | features
        config = {"method": "thesis", "learner": learner, "features": chosen}
        classifier: Any = self.nlp.add_pipe(CLASSIFIER, config=config)
        return classifier.fit(self._training_docs)

    def predict(self, learner: Config, features: dict[str, Config]) -> list[Record]:
        found = zip(
            self._unlabelled, self.fit(learner, features).predict(self._test_docs), strict=True
        )
        return [replace(record, relations=relations) for record, relations in found]


def _progress(runs: list[Any]) -> Iterable[Any]:
    return tqdm(runs, unit="run", leave=False, disable=None)


def _coarse(relation: RelationRecord) -> str:
    return relation.label


def _fine(relation: RelationRecord) -> str:
    return f"{relation.label}/{relation.subtype}" if relation.subtype else relation.label


def _relabelled(records: Sequence[Record], label: Callable[[RelationRecord], str]) -> list[Record]:
    return [
        replace(x, relations=[r._replace(label=label(r), subtype=None) for r in x.relations or ()])
        for x in records
    ]
