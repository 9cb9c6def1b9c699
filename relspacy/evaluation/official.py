"""The measures by which published tasks and the plain-text benchmark are scored."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import product
from typing import NamedTuple

from relspacy.annotation.records import NAME, Triple
from relspacy.evaluation.comparison import compare, first_labels, pair_of
from relspacy.evaluation.counts import Counts, harmonic_mean, share
from relspacy.evaluation.scores import score
from relspacy.formats.record import Record


class DocredScores(NamedTuple):
    counts: Counts
    ign_f1: float


class PlainTextScores(NamedTuple):
    precision: float
    recall: float
    f1: float


def docred_scores(
    gold: Sequence[Record], predicted: Sequence[Record], training: Iterable[Record] = ()
) -> DocredScores:
    """DocRED's F1 and Ign F1. Every label is directed, so a symmetric relation is two facts.

    Ign F1 drops from precision, and not from recall, the correct facts that the training set
    also has under some pair of the entities' names.
    """
    known = {
        named
        for record in map(_both_ways, training)
        for named in _by_names(record, (r[:3] for r in record.relations or ()))
    }
    evaluation = score(map(_both_ways, gold), map(_both_ways, predicted))
    seen = sum(
        not known.isdisjoint(_by_names(document.gold, [fact]))
        for document in evaluation.documents
        for fact in document.correct_facts
    )
    counts = evaluation.micro
    precision = share(counts.correct - seen, counts.predicted - seen)
    return DocredScores(counts, harmonic_mean(precision, counts.recall))


def semeval_f1(gold: Sequence[Record], predicted: Sequence[Record]) -> float:
    """SemEval-2010 task 8's macro F1: one directed answer a sentence, and Other is no relation."""
    answers = []
    for record in predicted:
        best_first = sorted(record.relations or (), key=lambda r: -(r.score or 0.0))
        best = [relation._replace(symmetric=False) for relation in best_first[:1]]
        answers.append(replace(record, relations=best))
    return score(gold, answers).macro_f1


def plain_text_scores(gold: Sequence[Record], predicted: Sequence[Record]) -> PlainTextScores:
    """Undirected scores for a corpus that marks names only.

    Precision is over the predictions between entities that their names match to gold ones,
    against all of a document's facts. Recall is over the related same-sentence pairs.
    """
    correct = judged = found = wanted = 0
    for truth, guess in zip(gold, predicted, strict=True):
        named = [e for e in guess.entities or () if any(m.kind == NAME for m in e.mentions)]
        document = compare(truth, replace(guess, entities=named))
        matched = document.found.keys()
        true = {(pair_of(fact), fact[1]) for fact in document.gold_facts}
        said = {(pair_of(f), f[1]) for f in document.predicted_facts if pair_of(f) <= matched}
        stated = {x for x in first_labels(document.gold_facts).items() if x[0] in document.pairs}
        correct, judged = correct + len(said & true), judged + len(said)
        found, wanted = found + len(said & stated), wanted + len(stated)
    precision, recall = share(correct, judged), share(found, wanted)
    return PlainTextScores(precision, recall, harmonic_mean(precision, recall))


def _both_ways(record: Record) -> Record:
    relations = record.relations or []
    mirrored = [r._replace(head=r.tail, tail=r.head) for r in relations if r.symmetric]
    return replace(record, relations=[r._replace(symmetric=False) for r in relations + mirrored])


def _by_names(record: Record, facts: Iterable[Triple]) -> Iterator[Triple]:
    names = {
        e.id: {record.text[m.start : m.end] for m in e.mentions} for e in record.entities or ()
    }
    for head, label, tail in facts:
        yield from product(names[head], [label], names[tail])
