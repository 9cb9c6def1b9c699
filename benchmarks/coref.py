"""Co-reference on GUM's dev and test documents beside name matching, and its speed.

The key is GUM's people, organizations and places that have a name, with all their mentions. A
predicted mention is the gold one whose head word it holds. Predicted names that GUM does not
mark, such as nationality adjectives, are left out of the response; other spurious mentions count.
"""

import argparse
import time
import timeit
from collections import Counter
from collections.abc import Callable, Hashable, Iterator
from pathlib import Path

import spacy
from spacy.tokens import Doc

from recipes.coref_data import Example, gap_examples, gum_heads, with_sentences
from recipes.gum import read_gum
from relspacy.annotation import store
from relspacy.annotation.records import NAME, NOMINAL, PRONOUN, MentionRecord
from relspacy.display.tables import Cell, Table, as_text
from relspacy.formats import Record
from relspacy.pipeline.bundled_ner import load_ner
from relspacy.pipeline.coref.component import CorefResolver
from relspacy.pipeline.mentions.component import MentionFinder

Clusters = list[list[MentionRecord]]
Chains = list[set[Hashable]]
GUM_TYPES = ("person", "organization", "place")


def resolved(doc: Doc) -> Clusters:
    """The entities that have a name."""
    entities = store.read_entities(CorefResolver()(MentionFinder()(doc)))
    return [list(e.mentions) for e in entities if any(m.kind == NAME for m in e.mentions)]


def name_matching(doc: Doc) -> Clusters:
    """Equal names are one entity, and a word joins the first name of its type that ends in it."""
    clusters: dict[tuple[str, str], list[MentionRecord]] = {}
    full_names: dict[tuple[str, str], tuple[str, str]] = {}
    for span in doc.ents:
        key = span.label_, span.text.casefold()
        key = full_names.get(key, key)
        full_names.setdefault((span.label_, span[-1].text.casefold()), key)
        clusters.setdefault(key, []).append(MentionRecord(span.start_char, span.end_char))
    return list(clusters.values())


def link_recall(key: Chains, response: Chains) -> Counter[str]:
    """The counts behind MUC's and B³'s recall. Swap the arguments for precision."""
    chain_of = {mention: number for number, chain in enumerate(response) for mention in chain}
    counts: Counter[str] = Counter()
    for chain in key:
        parts = Counter(chain_of[mention] for mention in chain if mention in chain_of)
        counts["MUC"] += parts.total() - len(parts)
        counts["MUC total"] += len(chain) - 1
        counts["B³"] += sum(size * size for size in parts.values()) / len(chain)  # type: ignore[assignment]
        counts["B³ total"] += len(chain)
    return counts


def chains(record: Record, example: Example, clusters: Clusters) -> tuple[Chains, Chains]:
    named = {
        entity.id
        for entity in record.entities or ()
        if entity.label in GUM_TYPES and any(m.kind == NAME for m in entity.mentions)
    }
    key: Chains = [
        {head for head in example.heads if head[2] == entity} for entity in sorted(named)
    ]
    response: Chains = []
    for cluster in clusters:
        heads = [(m, example.head_in(m.start, m.end)) for m in cluster]
        response.append({head or m for m, head in heads if head or m.kind != NAME})
    return [chain for chain in key if chain], [chain for chain in response if chain]


def gum_rows(
    gold: list[tuple[Record, Example]], system: Callable[[Doc], Clusters]
) -> Iterator[float]:
    recall: Counter[str] = Counter()
    precision: Counter[str] = Counter()
    for record, example in gold:
        key, response = chains(record, example, system(example.doc))
        recall.update(link_recall(key, response))
        precision.update(link_recall(response, key))
    for measure in ("MUC", "B³"):
        p, r = (counts[measure] / counts[f"{measure} total"] for counts in (precision, recall))
        yield from (p, r, 2 * p * r / (p + r))


def anaphor_rows(examples: list[Example], kinds: tuple[str, ...]) -> Iterator[list[Cell]]:
    """How often a mention that was joined to a name belongs to it."""
    counts: Counter[tuple[str, bool]] = Counter()
    for example in examples:
        for cluster in resolved(example.doc):
            entities = [example.entity_at(m.start, m.end) for m in cluster]
            named = {e for m, e in zip(cluster, entities, strict=True) if e and m.kind == NAME}
            for mention, entity in zip(cluster, entities, strict=True):
                if example.only in (None, mention.start):
                    counts[mention.kind, entity in named] += 1
    for kind in kinds:
        linked = counts[kind, True] + counts[kind, False]
        yield [kind, linked, counts[kind, True] / linked]


def words_per_second(docs: list[Doc]) -> list[list[Cell]]:
    """The best of five runs, in CPU time, beside spaCy's tokenizer and sentencizer."""
    find, resolve, blank = MentionFinder(), CorefResolver(), spacy.blank("en")
    blank.add_pipe("sentencizer")
    texts = [doc.text for doc in docs]
    words = sum(len(text.split()) for text in texts)
    runs = {
        "relspacy_mentions and relspacy_coref": lambda: [resolve(find(doc)) for doc in docs],
        "spaCy's tokenizer and sentencizer": lambda: list(blank.pipe(texts)),
    }
    return [
        [name, round(words / min(timeit.repeat(run, timer=time.process_time, number=1)))]
        for name, run in runs.items()
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--corpora", type=Path, required=True, help="see benchmarks.assets")
    corpora = parser.parse_args().corpora
    ner = with_sentences(load_ner())
    gold = [(r, Example(ner(r.text), gum_heads(r))) for r in read_gum(corpora, ("dev", "test"))]
    gum = [example for _, example in gold]
    gap = list(gap_examples(corpora / "gap" / "gap-test.tsv", ner))
    systems = {"Name matching": name_matching, "relspacy_coref": resolved}
    links: list[list[Cell]] = [["GUM", *row] for row in anaphor_rows(gum, (NOMINAL, PRONOUN))]
    links += [[f"GAP test ({len(gap)} pronouns)", *row] for row in anaphor_rows(gap, (PRONOUN,))]
    tables = [
        Table(
            f"Named entities' chains in GUM dev and test ({len(gold)} documents, predicted names)",
            ["System", *(f"{name} {x}" for name in ("MUC", "B³") for x in ("P", "R", "F1"))],
            [[name, *gum_rows(gold, system)] for name, system in systems.items()],
        ),
        Table("Mentions joined to a name", ["Corpus", "Kind", "Joined", "Precision"], links),
        Table(
            "Speed on those GUM documents",
            ["Work", "Words/s"],
            words_per_second([e.doc for e in gum]),
        ),
    ]
    print(as_text(tables), end="")


if __name__ == "__main__":
    main()
