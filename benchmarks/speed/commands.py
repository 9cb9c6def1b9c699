"""Whole processes: how long each takes to start, and each command on little and on much."""

import sysconfig
from collections.abc import Callable, Sequence
from pathlib import Path

from benchmarks import collection
from benchmarks.capped import Outcome, python, relspacy
from benchmarks.speed.timing import described, speed_row, speed_table, verdict
from benchmarks.speed.workload import PEER, Workload
from relspacy.display.tables import Cell, Table
from relspacy.formats import Record, write_records

_BLANK = """
import site, sys
site.addsitedir(sys.argv[1])
import spacy
spacy.blank("en")
assert ("relspacy" in sys.modules) == (sys.argv[1] == "with")
"""
_PEER_ON_FOLDER = f"""
import pathlib, sys, spacy
texts = (path.read_text(encoding="utf-8") for path in pathlib.Path(sys.argv[1]).iterdir())
for doc in spacy.load("{PEER}").pipe(texts): print(doc.ents)
"""


def start_tables(workload: Workload) -> list[Table]:
    scratch, runs = workload.scratch, 2 if workload.quick else 5
    article = collection.articles(scratch, 1)
    # The installed packages twice over, as links, so that nothing needs uninstalling.
    for name in ("with", "without"):
        (scratch / name).mkdir()
        for entry in Path(sysconfig.get_path("purelib")).iterdir():
            if name == "with" or "relspacy" not in entry.name:
                (scratch / name / entry.name).symlink_to(entry)
    extract, bare, installed, absent = _best_of(
        runs,
        lambda: relspacy("extract", article),
        lambda: python("-c", "import spacy"),
        lambda: python("-S", "-c", _BLANK, "with", folder=scratch),
        lambda: python("-S", "-c", _BLANK, "without", folder=scratch),
    )
    more, share = extract - bare, installed / absent - 1
    rows = [
        ["extract, one article", f"{extract:.2f}", "import spacy", f"{bare:.2f}"],
        ['spacy.blank("en")', f"{installed:.2f}", "without relspacy", f"{absent:.2f}"],
    ]
    rows[0] += [f"{more:+.2f} s", verdict("under 1 s", more < 1)]
    rows[1] += [f"{share:+.0%}", verdict("under 15%", share < 0.15)]
    columns = ["Process", "Seconds", "Peer", "Its seconds", "Difference", "Target"]
    return [Table("Starting", columns, rows, f"The best of {runs} runs.")]


def _best_of(runs: int, *processes: Callable[[], Outcome]) -> list[float]:
    rounds = [[run().checked().seconds for run in processes] for _ in range(runs)]
    return [min(seconds) for seconds in zip(*rounds, strict=True)]


def tables(workload: Workload) -> list[Table]:
    training, test = workload.task.training, workload.task.test
    sizes = [len(test)] if workload.quick else [10, len(test)]
    timings = [_each_command(workload.scratch / f"{n}-docs", training[:n], test[:n]) for n in sizes]
    rows: list[list[Cell]] = [[name, *(f"{t[name]:.1f}" for t in timings)] for name in timings[0]]
    peer = python("-c", _PEER_ON_FOLDER, workload.scratch / f"{len(test)}-docs/texts").checked()
    extract = speed_row("extract", test, PEER, (timings[-1]["extract"], peer.seconds), None)
    return [
        Table("Seconds for each command", ["Command", *(described(test[:n]) for n in sizes)], rows),
        speed_table("A folder of text files, as a whole process", [extract]),
    ]


def _each_command(
    folder: Path, training: Sequence[Record], test: Sequence[Record]
) -> dict[str, float]:
    texts, model, index = folder / "texts", folder / "model", folder / "index.db"
    train_file, test_file, found = (folder / f"{name}.jsonl" for name in ("train", "test", "found"))
    texts.mkdir(parents=True)
    for number, record in enumerate(test):
        (texts / f"{number}.txt").write_text(record.text, encoding="utf-8")
    write_records(training, train_file)
    write_records(test, test_file)
    one_core = ("--n-process", 1)
    commands = {
        "extract": [texts, "-o", found, *one_core],
        "view": [found, "-o", folder / "page.html", *one_core],
        "index": [found, "-o", index, *one_core],
        "search": [index, "United States"],
        "explain": ["Marie Curie founded the Radium Institute.", "Curie", "Radium Institute"],
        "inspect": [train_file],
        "convert": [train_file, folder / "train.spacy"],
        "train": [train_file, "-o", model, "--ner", "none"],
        "evaluate": [model, test_file],
        "experiment": [train_file, test_file],
    }
    return {name: relspacy(name, *rest).checked().seconds for name, rest in commands.items()}
