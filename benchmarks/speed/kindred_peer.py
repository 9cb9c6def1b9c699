"""A peer: Kindred, with its most accurate settings on the five relations."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import product

import kindred

from benchmarks.speed.timing import Contender
from benchmarks.speed.workload import PEER
from relspacy.formats import Record


def trained_kindred(training: Sequence[Record]) -> Contender:
    classifier = kindred.RelationClassifier("LogisticRegression", threshold=0.3, model=PEER)
    classifier.train(_corpus(map(_document, training)))
    return Contender(
        lambda record: _document(replace(record, relations=None)),
        lambda documents: classifier.predict(_corpus(documents)),
    )


def _corpus(documents: Iterable[kindred.Document]) -> kindred.Corpus:
    corpus = kindred.Corpus()
    for document in documents:
        corpus.addDocument(document)
    return corpus


def _document(record: Record) -> kindred.Document:
    """Kindred has no co-reference, so each mention is an entity."""
    mentions = {
        entity.id: [
            kindred.Entity(entity.label, record.text[m.start : m.end], [(m.start, m.end)])
            for m in entity.mentions
        ]
        for entity in record.entities or ()
    }
    relations = [
        kindred.Relation(relation.label, list(ends), ["head", "tail"])
        for relation in record.relations or ()
        for ends in product(mentions[relation.head], mentions[relation.tail])
    ]
    entities = [mention for found in mentions.values() for mention in found]
    return kindred.Document(record.text, entities, relations)
