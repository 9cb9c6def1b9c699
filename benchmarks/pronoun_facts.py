"""Recall of the facts with a pronoun argument in KnowledgeNet's held-out fifth.

KnowledgeNet gives only some sentences of each document, so those are joined into one text, and
many pronouns have no antecedent in it. A pronoun's referent counts as named when the text has a
name with the same Wikidata link. A fact is found when a relation with its label joins its two
entities: where the referent is named, that must be the entity of the name.
"""

import argparse
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from spacy.language import Language

import relspacy
from recipes import knowledgenet
from relspacy.annotation import store
from relspacy.annotation.records import NAME, PRONOUN, MentionRecord
from relspacy.display.tables import Cell, Table, as_text
from relspacy.formats import Record


class Fact(NamedTuple):
    head: frozenset[MentionRecord]  # Its names in the text or, with none, its own mentions.
    label: str
    tail: frozenset[MentionRecord]

    @property
    def is_named(self) -> bool:
        return all(mention.kind == NAME for mention in self.head | self.tail)


def pronoun_facts(records: list[Record]) -> tuple[str, set[Fact]]:
    """One document's text, and its facts in whose sentence an argument has only pronouns."""
    text, shifts = "", {}
    for start, passage in sorted({(record.meta["start"], record.text) for record in records}):
        shifts[start] = len(text)
        text += passage + "\n\n"
    names: dict[str, set[MentionRecord]] = defaultdict(set)
    stated = []
    for record in records:
        shift = shifts[record.meta["start"]]
        mentions = {
            e.id: {m._replace(start=m.start + shift, end=m.end + shift) for m in e.mentions}
            for e in record.entities or ()
        }
        for entity, own in mentions.items():
            if entity.startswith("Q"):
                names[entity] |= {mention for mention in own if mention.kind == NAME}
        stated += [
            (relation, mentions)
            for relation in record.relations or ()
            if any(
                all(m.kind == PRONOUN for m in mentions[e]) for e in (relation.head, relation.tail)
            )
        ]
    return text, {
        Fact(
            frozenset(names[r.head] or own[r.head]),
            r.label,
            frozenset(names[r.tail] or own[r.tail]),
        )
        for r, own in stated
    }


def found(nlp: Language, text: str, facts: set[Fact]) -> Iterator[Fact]:
    doc = nlp(text)
    entities, relations = store.read_entities(doc), store.read_relations(doc)
    triples = {(r.head, r.label, r.tail) for r in relations}
    triples |= {(r.tail, r.label, r.head) for r in relations if r.symmetric}

    def matching(gold: frozenset[MentionRecord]) -> list[str]:
        return [
            entity.id
            for entity in entities
            if any(m.start < g.end and g.start < m.end for m in entity.mentions for g in gold)
        ]

    for fact in facts:
        heads, tails = matching(fact.head), matching(fact.tail)
        if any((head, fact.label, tail) in triples for head in heads for tail in tails):
            yield fact


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--corpora", type=Path, required=True, help="see benchmarks.assets")
    documents = defaultdict(list)
    for record in knowledgenet.read(parser.parse_args().corpora, held_out=True):
        documents[record.meta["document"]].append(record)
    gold = [pronoun_facts(records) for records in documents.values()]
    gold = [(text, facts) for text, facts in gold if facts]
    total = sum(len(facts) for _, facts in gold)
    named = sum(fact.is_named for _, facts in gold for fact in facts)
    names_only = relspacy.load()
    config = {"nominals": False, "pronouns": False}
    names_only.replace_pipe("relspacy_mentions", "relspacy_mentions", config=config)
    rows: list[list[Cell]] = []
    for name, nlp in (("Names only", names_only), ("With co-reference", relspacy.load())):
        hits = [fact for text, facts in gold for fact in found(nlp, text, facts)]
        rows.append([name, sum(fact.is_named for fact in hits) / named, len(hits) / total])
    columns = ["Mentions", f"Referent named ({named} facts)", f"All ({total} facts)"]
    print(as_text([Table("Recall of facts with a pronoun argument", columns, rows)]), end="")


if __name__ == "__main__":
    main()
