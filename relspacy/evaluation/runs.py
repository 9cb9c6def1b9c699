"""Runs a pipeline over annotated records, or cross-validates one, and scores the result."""

import hashlib
import textwrap
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc
from spacy.util import minibatch

from relspacy.annotation.records import RelationRecord, Scope
from relspacy.errors import RelspacyError
from relspacy.evaluation.scores import Evaluation, score
from relspacy.formats import doc_to_record, record_to_doc
from relspacy.formats.record import Record
from relspacy.pipeline.loading import find_classifier

CURVE_THRESHOLD = 0.02
BATCH_SIZE = 64


def unlabelled_doc(nlp: Language, record: Record, *, given_entities: bool = True) -> Doc:
    """What the model may see: never the relations, nor which pairs were annotated."""
    if not given_entities:
        return record_to_doc(nlp, Record(record.text, record.id))
    blank = replace(record, entities=record.entities or [], relations=None, scope=Scope())
    return record_to_doc(nlp, blank)


def predict(
    nlp: Language, records: Iterable[Record], *, given_entities: bool = True
) -> list[Record]:
    """The pipeline's annotations, on each record's own entities or on its text alone."""
    return [doc_to_record(doc, tokens=False) for doc in _annotate(nlp, records, given_entities)]


def evaluate(
    nlp: Language, records: Iterable[Record], *, given_entities: bool = True, curves: bool = False
) -> Evaluation:
    """Score a pipeline. `curves` predicts again at a low threshold, for `Evaluation.curve`."""
    annotated, unannotated = split_annotated(records)
    _check_labels(find_classifier(nlp).labels, annotated)
    run = _Run(given_entities, curves)
    run.add(nlp, annotated)
    return run.evaluation(unannotated)


def cross_validate(
    train: Callable[[list[Record]], Language],
    records: Iterable[Record],
    folds: int,
    *,
    given_entities: bool = True,
    curves: bool = False,
) -> Evaluation:
    """Score each document with a pipeline that `train` fitted without that document's fold."""
    annotated, unannotated = split_annotated(records)
    run = _Run(given_entities, curves)
    for number, (training, held_out) in enumerate(split_folds(annotated, folds), 1):
        try:
            nlp = train(training)
        except RelspacyError as error:
            raise RelspacyError(f"Fold {number} of {folds}: {error}") from None
        run.add(nlp, held_out)
    return run.evaluation(unannotated)


def split_folds(
    records: Sequence[Record], folds: int
) -> Iterator[tuple[list[Record], list[Record]]]:
    """Yield (training, held out) by document. Copies of a text stay together, and the order of
    the records plays no part."""
    keys = [hashlib.sha256(" ".join(r.text.split()).encode()).digest() for r in records]
    fold_of = {key: rank % max(folds, 1) for rank, key in enumerate(sorted(set(keys)))}
    if not 2 <= folds <= len(fold_of):
        raise RelspacyError(
            f"Cannot split into {folds} folds: it takes at least 2, each with a document of its "
            f"own, and the number of distinct annotated documents is {len(fold_of)}."
        )
    for fold in range(folds):
        yield (
            [record for record, key in zip(records, keys, strict=True) if fold_of[key] != fold],
            [record for record, key in zip(records, keys, strict=True) if fold_of[key] == fold],
        )


def split_annotated(records: Iterable[Record]) -> tuple[list[Record], int]:
    """The records that were annotated for relations, and the number of the others."""
    records = list(records)
    annotated = [record for record in records if record.relations is not None]
    if not any(record.relations for record in annotated):
        raise RelspacyError("The corpus has no gold relations to score against or to learn from.")
    return annotated, len(records) - len(annotated)


@dataclass
class _Run:
    given_entities: bool
    curves: bool
    gold: list[Record] = field(default_factory=list)
    predicted: list[Record] = field(default_factory=list)
    lenient: list[Record] = field(default_factory=list)
    symmetric: set[str] = field(default_factory=set)

    def add(self, nlp: Language, gold: list[Record]) -> None:
        classifier = find_classifier(nlp)
        self.gold += gold
        self.symmetric.update(classifier.symmetric_labels)
        for docs in minibatch(_annotate(nlp, gold, self.given_entities), BATCH_SIZE):
            records = [doc_to_record(doc, tokens=False) for doc in docs]
            self.predicted += records
            if self.curves:
                found = zip(records, _lenient_relations(classifier, docs), strict=True)
                self.lenient += (replace(record, relations=more) for record, more in found)

    def evaluation(self, unannotated: int) -> Evaluation:
        if not self.given_entities and not any(record.entities for record in self.predicted):
            raise RelspacyError(
                "The pipeline found no entities in the text. One that was trained with "
                "`--ner none` can be scored on given entities only."
            )
        scored = partial(
            score, self.gold, symmetric_labels=self.symmetric, given_entities=self.given_entities
        )
        lenient = scored(self.lenient) if self.curves else None
        return replace(scored(self.predicted), unannotated=unannotated, lenient=lenient)


def _annotate(nlp: Language, records: Iterable[Record], given_entities: bool) -> Iterator[Doc]:
    docs = (unlabelled_doc(nlp, record, given_entities=given_entities) for record in records)
    return nlp.pipe(docs, batch_size=BATCH_SIZE)


def _lenient_relations(classifier: Any, docs: list[Doc]) -> list[list[RelationRecord]]:
    chosen, classifier.threshold = classifier.threshold, CURVE_THRESHOLD
    try:
        return classifier.predict(docs)
    finally:
        classifier.threshold = chosen


def _check_labels(known: Sequence[str], records: list[Record]) -> None:
    labels = {relation.label for record in records for relation in record.relations or ()}
    if known and labels.isdisjoint(known):
        raise RelspacyError(
            f"The model knows none of the corpus's labels: it has {_some(known)}, and the corpus "
            f"{_some(labels)}. Rename them with --mapping, or train on this corpus."
        )


def _some(labels: Iterable[str]) -> str:
    return textwrap.shorten(", ".join(sorted(labels)), 80, placeholder=" …")
