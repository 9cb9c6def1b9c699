"""Which documents can be trusted to list every relation.

Those set the model's idea of "unrelated" and its thresholds. The others only give it a start.
"""

from collections import defaultdict

import numpy as np

from relspacy.annotation import store
from relspacy.features.arrays import Array
from relspacy.features.batch import Batch
from relspacy.features.candidates import Candidates
from relspacy.pipeline.relations.examples import doc_numbers
from relspacy.pipeline.relations.facts import Facts
from relspacy.pipeline.relations.schema import Schema

MIN_RELATED = 100  # A corpus with fewer related pairs is too small to judge others by.
UNDER_LABELLED = 0.8


def labels_sought(batch: Batch, facts: Facts, labels: list[str]) -> Array:
    """[doc, label]. Without a scope, a document's annotators sought the labels of its corpus."""
    sources = _source_numbers(batch)
    used = np.zeros((sources.max() + 1, len(labels)), dtype=bool)
    used[sources[batch.entity_doc[facts.head]], facts.label] = True
    used[~used.any(axis=1)] = True
    sought = used[sources]
    for number, doc in enumerate(batch.docs):
        if (listed := store.read_scope(doc).labels) is not None:
            sought[number] = [label in listed for label in labels]
    sought[batch.entity_doc[facts.head], facts.label] = True
    return sought


def trusted_docs(schema: Schema, candidates: Candidates, is_related: Array, sought: Array) -> Array:
    batch, docs = candidates.batch, doc_numbers(candidates)
    trusted = np.array([store.read_scope(doc).complete for doc in batch.docs])
    if not is_related[trusted[docs]].any():
        trusted[:] = True
    sources = _source_numbers(batch)
    a, b = schema.type_pairs(candidates)
    kinds = np.unique((a << 16 | b) * 2 + (candidates.sentence_gaps() > 0), return_inverse=True)[1]
    # pairs[source, kind] and related[source, kind], where a kind is two types and a distance.
    pairs, related = np.zeros((2, sources.max() + 1, kinds.max() + 1))
    counted = trusted[docs] & sought[docs].any(axis=1)
    np.add.at(pairs, (sources[docs], kinds), counted)
    np.add.at(related, (sources[docs], kinds), counted & is_related)
    rates = related / np.maximum(pairs, 1)
    judges = (related.sum(axis=1) >= MIN_RELATED).nonzero()[0]
    labels_of = [sought[sources == source].any(axis=0) for source in range(len(pairs))]
    poorer = np.zeros(len(pairs), dtype=bool)
    for source in range(len(pairs)):
        # A corpus of only some of the labels has fewer related pairs, and misses none.
        for judge in (j for j in judges if _mostly_shared(labels_of[source], labels_of[j])):
            expected = pairs[source] @ rates[judge]
            poorer[source] |= related[source, pairs[judge] > 0].sum() < UNDER_LABELLED * expected
    return trusted if poorer[judges].all() else trusted & ~poorer[sources]


def _mostly_shared(own: Array, others: Array) -> bool:
    return bool((own & others).sum() > UNDER_LABELLED * others.sum())


def _source_numbers(batch: Batch) -> Array:
    numbers: dict[str, int] = defaultdict(lambda: len(numbers))
    return np.array([numbers[store.read_source(doc)] for doc in batch.docs])
