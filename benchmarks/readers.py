"""CPU time of the corpus readers and writers, at two sizes, and beside the bioc library's parsers.

Usage: python benchmarks/readers.py CORPORA
"""

import argparse
import tempfile
import time
from collections.abc import Callable
from functools import partial
from itertools import count
from pathlib import Path

import spacy
from bioc import pubtator

from relspacy.annotation.records import EntityRecord, MentionRecord, RelationRecord
from relspacy.display.tables import Cell, Table, as_markdown
from relspacy.formats import Record, read_docs, read_records, write_records

CORPORA = {
    "Re-DocRED dev": "redocred/dev_revised.json",
    "SemEval train": "semeval2010-task8/TRAIN_FILE.TXT",
    "BC5CDR dev": "bc5cdr/CDR_DevelopmentSet.PubTator.txt",
    "GUM news": "gum/coref",
}
OUTPUTS = {"jsonl": "a.jsonl", "spacy": "a.spacy", "brat": "brat", "label-studio": "a.json"}
SENTENCE = "Ann works for Orbix. "


def seconds(work: Callable[[], object]) -> float:
    """The best of three runs."""
    times = []
    for _ in range(3):
        start = time.process_time()
        work()
        times.append(time.process_time() - start)
    return min(times)


def read_all(path: Path) -> list[Record]:
    return list(read_records(path))


def corpus_table(corpora: Path) -> Table:
    nlp = spacy.blank("en")
    rows: list[list[Cell]] = []
    for name, file in CORPORA.items():
        path = corpora / file
        words = sum(len(record.text.split()) for record in read_records(path))
        works = (partial(read_all, path), partial(read_docs, nlp, path))
        rows.append([name, words, *(int(round(words / seconds(work), -3)) for work in works)])
    content = (corpora / CORPORA["BC5CDR dev"]).read_text(encoding="utf-8")
    words = sum(len(document.text.split()) for document in pubtator.loads(content))
    peer = int(round(words / seconds(partial(pubtator.loads, content)), -3))
    rows.append(["BC5CDR dev, by bioc (no checks, no entities)", words, peer, None])
    return Table("Words a second", ["Corpus", "Words", "To records", "To Docs"], rows)


def long_document(sentences: int) -> Record:
    """One name in every sentence, related to a new entity each time."""
    starts = range(0, sentences * len(SENTENCE), len(SENTENCE))
    ann = EntityRecord("ann", "PERSON", tuple(MentionRecord(at, at + 3) for at in starts))
    firms = [EntityRecord(f"e{at}", "ORG", (MentionRecord(at + 14, at + 19),)) for at in starts]
    relations = [RelationRecord("ann", "role", firm.id) for firm in firms]
    return Record(SENTENCE * sentences, "long", [ann, *firms], relations)


def round_trip_seconds(records: list[Record], name: str) -> float:
    with tempfile.TemporaryDirectory() as scratch:
        runs = count()

        def round_trip() -> None:
            path = Path(scratch, str(next(runs)), name)
            write_records(records, path)
            read_all(path)

        return seconds(round_trip)


def scaling_table() -> Table:
    sizes = {
        "200 and 2,000 documents": ([long_document(10)] * 200, [long_document(10)] * 2000),
        "10,000 and 100,000 words": ([long_document(2500)], [long_document(25000)]),
    }
    rows: list[list[Cell]] = []
    for size, inputs in sizes.items():
        for format, name in OUTPUTS.items():
            small, large = (round_trip_seconds(records, name) for records in inputs)
            rows.append([format, size, f"{small:.2f}", f"{large:.2f}", f"{large / small:.1f}"])
    return Table(
        "Seconds to write and read back", ["Format", "Input", "Small", "Large", "Ratio"], rows
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path, help="the folder of public corpora")
    print(as_markdown([corpus_table(parser.parse_args().corpora), scaling_table()]))
