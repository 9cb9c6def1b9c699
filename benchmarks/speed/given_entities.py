"""The classifier alone: a Doc with entities goes in, and comes out with relations."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

import spacy
from spacy.language import Language
from spacy.tokens import Doc

from benchmarks.capped import ROOT
from benchmarks.speed.strings import StringClassifier, pair_features
from benchmarks.speed.timing import Contender, one_by_one, piped, race, speed_row, speed_table
from benchmarks.speed.workload import PEER, Workload
from relspacy.annotation import store
from relspacy.display.tables import Cell, Table
from relspacy.features.thesis import MAX_CONTEXT
from relspacy.formats import Record, record_to_doc
from relspacy.pipeline.loading import CLASSIFIER, find_classifier
from relspacy.training.pipelines import SENTENCIZER, read_components, train_on_records

MAX_TIE = 0.005


def tables(workload: Workload) -> list[Table]:
    thesis_rows, note = _thesis_rows(workload)
    return [speed_table("Given entities", _default_rows(workload) + thesis_rows, note)]


def _doc_maker(nlp: Language) -> Callable[[Record], Doc]:
    split = nlp.get_pipe(SENTENCIZER)
    return lambda record: split(record_to_doc(nlp, replace(record, relations=None)))


def _default_rows(workload: Workload) -> list[list[Cell]]:
    _, nlp = workload.default_training
    peer, test = spacy.load(PEER), workload.task.test
    rows = []
    for work, records, run, target in (
        ("pipe", test, piped, 20),
        ("one call a document", test[: workload.size(200)], one_by_one, 4),
        ("one call a sentence", workload.sentences, one_by_one, 4),
        ("one long document", workload.long_document, one_by_one, 20),
    ):
        ours = Contender(_doc_maker(nlp), run(find_classifier(nlp)))
        theirs = Contender(lambda record: peer.make_doc(record.text), run(peer.get_pipe("ner")))
        seconds = race(records, workload.task.training[0], ours, theirs)
        rows.append(speed_row(f"Default, {work}", records, f"{PEER}'s ner", seconds, target))
    return rows


def thesis_classifiers(training: Sequence[Record]) -> tuple[Language, StringClassifier]:
    components = read_components(ROOT / "configs/thesis.cfg")
    # Two solvers agree on the closest calls only at the very optimum.
    components[CLASSIFIER]["learner"]["tolerance"] = 1e-9
    nlp = train_on_records({"training": training}, config=components, ner="none")
    split = nlp.get_pipe(SENTENCIZER)
    return nlp, StringClassifier().fit([split(record_to_doc(nlp, record)) for record in training])


def _thesis_rows(workload: Workload) -> tuple[list[list[Cell]], str]:
    training, test = map(_without_endless_sentences, (workload.task.training, workload.task.test))
    nlp, peer = thesis_classifiers(training)
    classifier, make_doc = find_classifier(nlp), _doc_maker(nlp)
    rows = []
    for work, records, run, target in (
        ("pipe", test, piped, 3),
        ("one call a sentence", workload.sentences, one_by_one, None),
    ):
        contenders = (Contender(make_doc, run(model)) for model in (classifier, peer))
        seconds = race(records, training[0], *contenders)
        rows.append(speed_row(f"Thesis, {work}", records, "strings, scikit-learn", seconds, target))
    return rows, _agreement(classifier, peer, [make_doc(record) for record in test])


def _agreement(classifier: Any, peer: StringClassifier, docs: list[Doc]) -> str:
    ours, theirs = (predictions(list(model.pipe(docs))) for model in (classifier, peer))
    differing = {pair for pair, _ in ours ^ theirs}
    features = [pair_features(doc) for doc in docs]
    total = sum(map(len, features))
    if not differing:
        return f"The two thesis classifiers agree on all {total:,} pairs."
    lead = max(peer.lead(features[number][min(ids), max(ids)]) for number, ids in differing)
    if lead > MAX_TIE:
        raise RuntimeError(f"The thesis classifiers differ on a pair that is no tie ({lead:.3f}).")
    return (
        f"The two thesis classifiers agree on {total - len(differing):,} of {total:,} pairs. The "
        f"others are ties, with two labels' probabilities within {lead:.4f}."
    )


def predictions(docs: Sequence[Doc]) -> set[tuple[tuple[int, frozenset[str]], str]]:
    return {
        ((number, frozenset((relation.head, relation.tail))), relation.label)
        for number, doc in enumerate(docs)
        for relation in store.read_relations(doc)
    }


def _without_endless_sentences(records: Sequence[Record]) -> list[Record]:
    """relspacy reads only a part of those, and the peer would read them whole."""
    return [
        record
        for record in records
        if all(len(record.text[a:b].split()) <= MAX_CONTEXT for a, b in record.sentences or ())
    ]
