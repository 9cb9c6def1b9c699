"""CPU time of the corpus readers and writers, at two sizes, and beside the bioc library's parsers.

Usage: python benchmarks/readers.py CORPORA
"""

import argparse
import shutil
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
SAMPLES = Path(__file__).parents[1] / "tests/formats/samples"
SENTENCE = "Ann works for Orbix. "


def seconds(work: Callable[[], object], runs: int) -> float:
    """The best of the runs."""
    times = []
    for _ in range(runs):
        start = time.process_time()
        work()
        times.append(time.process_time() - start)
    return min(times)


def read_all(path: Path) -> list[Record]:
    return list(read_records(path))


def corpus_table(corpora: Path, runs: int = 3) -> Table:
    nlp = spacy.blank("en")
    rows: list[list[Cell]] = []
    for name, file in CORPORA.items():
        path = corpora / file
        words = sum(len(record.text.split()) for record in read_records(path))
        works = (partial(read_all, path), partial(read_docs, nlp, path))
        speeds = (int(round(words / seconds(work, runs), -3)) for work in works)
        rows.append([name, words, *speeds])
    content = (corpora / CORPORA["BC5CDR dev"]).read_text(encoding="utf-8")
    words = sum(len(document.text.split()) for document in pubtator.loads(content))
    peer = int(round(words / seconds(partial(pubtator.loads, content), runs), -3))
    rows.append(["BC5CDR dev, by bioc (no checks, no entities)", words, peer, None])
    return Table("Words a second", ["Corpus", "Words", "To records", "To Docs"], rows)


def sample_table(copies: int = 100) -> Table:
    """Every reader, on folders of copies of its sample of two sentences."""
    rows: list[list[Cell]] = []
    for sample in sorted(SAMPLES.iterdir()):
        copy = shutil.copytree if sample.is_dir() else shutil.copy
        with tempfile.TemporaryDirectory() as scratch:
            for number in range(10 * copies):
                folder = Path(scratch, str(number // copies), str(number))
                folder.mkdir(parents=True)
                copy(sample, folder / sample.name)
            small = seconds(partial(read_all, Path(scratch, "0")), 3)
            large = seconds(partial(read_all, Path(scratch)), 1)
        rows.append([sample.name, f"{small:.3f}", f"{large:.3f}", f"{large / small:.1f}"])
    columns = ["Sample", f"{copies:,} copies", f"{10 * copies:,} copies", "Ratio"]
    return Table("Seconds to read a folder of small files", columns, rows)


def long_document(sentences: int) -> Record:
    """One name in every sentence, related to a new entity each time."""
    starts = range(0, sentences * len(SENTENCE), len(SENTENCE))
    ann = EntityRecord("ann", "PERSON", tuple(MentionRecord(at, at + 3) for at in starts))
    firms = [EntityRecord(f"e{at}", "ORG", (MentionRecord(at + 14, at + 19),)) for at in starts]
    relations = [RelationRecord("ann", "role", firm.id) for firm in firms]
    return Record(SENTENCE * sentences, "long", [ann, *firms], relations)


def round_trip_seconds(records: list[Record], name: str, runs: int) -> float:
    with tempfile.TemporaryDirectory() as scratch:
        numbers = count()

        def round_trip() -> None:
            path = Path(scratch, str(next(numbers)), name)
            write_records(records, path)
            read_all(path)

        return seconds(round_trip, runs)


def scaling_table(documents: int = 1000, runs: int = 3) -> Table:
    """Documents of 40 words, and one of 100 words for each of them."""
    counts = (documents // 10, documents)
    many = [[long_document(10)] * n for n in counts]
    one = [[long_document(25 * n)] for n in counts]
    sizes = {
        f"{counts[0]:,} and {counts[1]:,} documents": many,
        f"{100 * counts[0]:,} and {100 * counts[1]:,} words": one,
    }
    rows: list[list[Cell]] = []
    for size, inputs in sizes.items():
        for format, name in OUTPUTS.items():
            small, large = (round_trip_seconds(records, name, runs) for records in inputs)
            rows.append([format, size, f"{small:.2f}", f"{large:.2f}", f"{large / small:.1f}"])
    return Table(
        "Seconds to write and read back", ["Format", "Input", "Small", "Large", "Ratio"], rows
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path, help="the folder of public corpora")
    tables = [corpus_table(parser.parse_args().corpora), sample_table(), scaling_table()]
    print(as_markdown(tables))
