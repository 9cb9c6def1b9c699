"""The bundled relation model's training documents, with the mentions that it will meet in use."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import combinations
from pathlib import Path

from spacy.language import Language
from spacy.tokens import Doc

from benchmarks.datasets import Datasets
from recipes import freda, knowledgenet
from relspacy.annotation import store
from relspacy.annotation.records import EntityRecord, MentionRecord, Scope
from relspacy.formats import Record, read_records, record_to_doc
from relspacy.formats.mapping import load_mapping

CORPUS = Path(__file__).parent.parent / "corpus"
PLACES = ("GPE", "LOCATION", "FACILITY")
TYPES = {"PER": "PERSON", "ORG": "ORGANIZATION", "LOC": "GPE"}


def read_sources(corpora: Path) -> dict[str, list[Record]]:
    """Only corpus/ follows our guide, so the others are marked incomplete."""
    mapping = load_mapping("five-relations")
    wikipedia = {
        name: [mapping.apply(record, Counter()) for record in records]
        for name, records in Datasets(corpora).redocred(with_docred=True).sources.items()
    }
    passages = {
        "knowledgenet": knowledgenet.read(corpora),
        "freda": freda.read(corpora),
    }
    own = [r for part in ("articles", "constructions") for r in read_records(CORPUS / part)]
    return {"corpus": own} | {
        name: [replace(record, scope=_loosened(record.scope)) for record in records]
        for name, records in (wikipedia | passages).items()
    }


def _loosened(scope: Scope) -> Scope:
    labels = scope.labels and tuple({label.partition("/")[0]: None for label in scope.labels})
    return Scope(labels, scope.pairs, complete=False)


def training_docs(front_end: Language, name: str, records: Sequence[Record]) -> Iterator[Doc]:
    found = front_end.pipe((record.text for record in records), batch_size=64)
    for number, (record, predicted) in enumerate(zip(records, found, strict=True)):
        merged = _with_found_mentions(record, store.read_entities(predicted))
        doc = record_to_doc(front_end, replace(merged, tokens=None))
        # The open corpora label what is true, stated or not, so they only give the model a start.
        # Half of Re-DocRED dev joins corpus/ in the last say, for the sake of encyclopedia text.
        if name == "redocred" and number % 2:
            store.write_scope(doc, store.read_scope(doc)._replace(complete=True))
        store.write_source(doc, "corpus" if store.read_scope(doc).complete else name)
        yield front_end.get_pipe("relspacy_sentencizer")(doc)


def _with_found_mentions(record: Record, found: list[EntityRecord]) -> Record:
    """Add the mentions that the pipeline finds and the corpus does not mark.

    Where the corpus is complete they are related to nothing. Elsewhere they join the entity that
    co-reference puts them with, which gives DocRED its pronouns, or go unjudged.
    """
    gold = {entity.id: entity for entity in record.entities or ()}
    owners: dict[int, str] = {}
    for entity in gold.values():
        for mention in entity.mentions:
            owners |= dict.fromkeys(range(mention.start, mention.end), entity.id)
    types: dict[str, Counter[str]] = {key: Counter() for key in gold}
    added: dict[str, list[MentionRecord]] = {key: [] for key in gold}
    others = []
    for entity in found:
        overlaps = [{owners[at] for at in range(*m[:2]) if at in owners} for m in entity.mentions]
        votes = Counter(key for keys in overlaps for key in sorted(keys))
        for key, count in votes.items():
            types[key][entity.label] += count
        unmarked = [m for m, keys in zip(entity.mentions, overlaps, strict=True) if not keys]
        if votes and not record.scope.complete:
            added[votes.most_common(1)[0][0]] += unmarked
        elif unmarked:
            others.append(EntityRecord(f"found {entity.id}", entity.label, tuple(unmarked)))
    kept = {
        key: EntityRecord(key, label, (*entity.mentions, *added[key]))
        for key, entity in gold.items()
        if (label := _type(entity.label, types[key], record.scope.complete))
    }
    relations = [r for r in record.relations or () if r.head in kept and r.tail in kept]
    scope = record.scope
    if not scope.complete:
        pairs = combinations(kept, 2) if scope.pairs is None else scope.pairs
        scope = scope._replace(pairs=tuple(pair for pair in pairs if kept.keys() >= set(pair)))
    return replace(record, entities=[*kept.values(), *others], relations=relations, scope=scope)


def _type(given: str, found: Counter[str], is_exact: bool) -> str | None:
    """The open corpora do not tell kinds of place apart, and some give no type at all."""
    given, guess = TYPES.get(given, given), max(found, key=found.__getitem__, default=None)
    if given == "UNKNOWN" or (not is_exact and given in PLACES and guess in PLACES):
        return guess
    return given
