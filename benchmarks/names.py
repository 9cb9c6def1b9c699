"""The bundled `ner` beside spaCy's pipelines: name F1 on GUM's dev and test documents, and speed.

Usage: python -m benchmarks.names --corpora DIR [--peers en_core_web_sm ...]

GUM marks whole phrases ("the old city of Athens") as person, organization or place. Each mention
whose head is a proper noun is one gold name, and is found if a name of its type covers that head.
A found name counts against precision unless it covers such a head. GUM does not mark nationality
words, so names that it tags as adjectives are left out for every system.
"""

import argparse
import time
from bisect import bisect_left
from pathlib import Path

import spacy
from spacy.language import Language

from recipes.gum import head_of, read_gum
from relspacy.annotation.records import NAME
from relspacy.formats.record import Record
from relspacy.pipeline.bundled_ner import load_ner

GUM_TYPES = {
    "PERSON": "person",
    **dict.fromkeys(("ORGANIZATION", "ORG"), "organization"),
    **dict.fromkeys(("GPE", "LOCATION", "LOC", "FACILITY", "FAC"), "place"),
}


def gold_heads(record: Record) -> set[tuple[int, str]]:
    """The type of each name, with the index of its head token."""
    starts, heads = [start for start, _ in record.tokens or ()], record.meta["heads"]
    found = set()
    for entity in record.entities or ():
        for mention in entity.mentions:
            if mention.kind == NAME and entity.label in GUM_TYPES.values():
                first, last = bisect_left(starts, mention.start), bisect_left(starts, mention.end)
                head = head_of(heads[first:last], first)
                # In "President Obama" the title heads the phrase, so take the name's last word.
                while head + 1 < last and record.meta["deps"][head + 1] == "flat":
                    head += 1
                found.add((head, entity.label))
    return found


def name_scores(nlp: Language, records: list[Record]) -> tuple[float, float, float]:
    right = predicted = gold = 0
    for record, doc in zip(records, nlp.pipe(record.text for record in records), strict=True):
        starts, heads = [start for start, _ in record.tokens or ()], gold_heads(record)
        gold += len(heads)
        for ent in doc.ents:
            tokens = range(bisect_left(starts, ent.start_char), bisect_left(starts, ent.end_char))
            if ent.label_ in GUM_TYPES and tokens and record.meta["tags"][tokens[-1]] != "JJ":
                predicted += 1
                right += any((i, GUM_TYPES[ent.label_]) in heads for i in tokens)
    return 100 * right / predicted, 100 * right / gold, 200 * right / (predicted + gold)


def words_a_second(nlp: Language, texts: list[str]) -> float:
    started = time.process_time()
    for _ in nlp.pipe(texts):
        pass
    return sum(len(text.split()) for text in texts) / (time.process_time() - started)


def main(corpora: Path, peers: list[str]) -> None:
    records = list(read_gum(corpora, ["dev", "test"]))
    texts = [record.text for record in read_gum(corpora, ["train"])]
    print("| Pipeline | Precision | Recall | F1 | Words/s, first pass | Second pass | Loading |")
    print("| --- " * 7 + "|")
    for name in ["bundled", *peers]:
        started = time.process_time()
        nlp = load_ner() if name == "bundled" else spacy.load(name)
        loading = time.process_time() - started
        cells = [f"{score:.1f}" for score in name_scores(nlp, records)]
        cells += [f"{round(words_a_second(nlp, texts), -2):,.0f}" for _ in range(2)]
        print(f"| {name} | {' | '.join(cells)} | {loading:.2f} s |")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--corpora", type=Path, required=True)
    parser.add_argument("--peers", nargs="*", default=["en_core_web_sm"])
    main(**vars(parser.parse_args()))
