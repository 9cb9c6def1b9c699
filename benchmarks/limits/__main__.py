"""Growth with ten times the input, and awkward input, each in a process under a cap.

This process imports no spaCy, as a child's peak memory starts at that of its parent.
"""

import argparse
import json
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property, partial
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks import collection
from benchmarks.capped import MAX_GIGABYTES, MAX_SECONDS, ROOT, Outcome, python, relspacy
from benchmarks.limits.texts import AWKWARD, FACT, ending_in_fact, is_fact
from relspacy.display.tables import Cell, Table, as_markdown

MAX_GROWTH = 13
THESIS = ROOT / "configs/thesis.cfg"
CAPS = f"Each process is capped at {MAX_GIGABYTES} GB and {MAX_SECONDS} s."


@dataclass
class Inputs:
    folder: Path
    divisor: int

    @cached_property
    def models(self) -> dict[str, list[Path]]:
        """Each model's argument, of which the bundled one needs none."""
        model = self.folder / "thesis"
        relspacy("train", collection.ARTICLES, "-o", model, "--config", THESIS).checked()
        return {"bundled": [], "thesis": [model]}

    def file(self, name: str, text: str) -> Path:
        (self.folder / name).write_text(text, encoding="utf-8")
        return self.folder / name

    def articles(self, count: int) -> Path:
        return collection.articles(self.folder, count)

    def long_document(self, words: int) -> Path:
        paths = sorted(self.articles(words // 200).iterdir())
        text = "\n\n".join(path.read_text(encoding="utf-8") for path in paths)
        return self.file(f"{words}.txt", " ".join(text.split(" ")[:words]))

    def corpus(self, count: int) -> Path:
        converted = self.folder / "corpus.jsonl"
        if not converted.exists():
            relspacy("convert", collection.ARTICLES, converted).checked()
        with converted.open(encoding="utf-8") as file:
            lines = file.readlines()
        chosen = (lines[number * len(lines) // count] for number in range(count))
        return self.file(f"{count}.jsonl", "".join(chosen))


def job(measure: str, name: str, path: Path, setting: list[Path]) -> Outcome:
    return python("-m", "benchmarks.limits.jobs", measure, name, path, *setting)


def extract(path: Path, model: list[Path]) -> Outcome:
    choice = ["--model", *model] if model else []
    return relspacy("extract", path, *choice, "--to", "jsonl", "--n-process", 1)


def growth(inputs: Inputs) -> Table:
    def in_python(name: str, setting: list[Path], path: Path) -> list[float]:
        runs = (job(measure, name, path, setting).checked() for measure in ("seconds", "megabytes"))
        return [json.loads(run.output)["cost"] for run in runs]

    def as_command(model: list[Path], path: Path) -> list[float]:
        outcome = extract(path, model).checked()
        return [outcome.seconds, outcome.megabytes]

    def cases() -> Iterator[tuple[str, str, Callable[[Path], list[float]], tuple]]:
        many = ("articles", inputs.articles, 100 // inputs.divisor)
        long = ("words in one text", inputs.long_document, 10_000 // inputs.divisor)
        corpus = ("articles", inputs.corpus, 10 if inputs.divisor == 1 else 2)
        for name, model in inputs.models.items():
            yield "nlp.pipe", name, partial(in_python, "pipe", model), many
            yield "nlp(text)", name, partial(in_python, "call", model), long
            yield "extract", name, partial(as_command, model), many
            yield "extract", name, partial(as_command, model), long
        for name, config in (("default", []), ("thesis", [THESIS])):
            yield "train", name, partial(in_python, "train", config), corpus
            yield "train, as one text", name, partial(in_python, "train_on_one", config), corpus

    rows: list[list[Cell]] = []
    for work, model, measure, (unit, make, size) in cases():
        costs = list(zip(measure(make(size)), measure(make(10 * size)), strict=True))
        figures = (f"{small:.2f} → {large:.2f} ({large / small:.1f})" for small, large in costs)
        is_met = all(large <= MAX_GROWTH * small for small, large in costs)
        sizes = f"{size:,} → {10 * size:,} {unit}"
        rows.append([work, model, sizes, *figures, "met" if is_met else "missed"])
    columns = ["Work", "Model", "Input", "Seconds", "Peak MB", f"At most {MAX_GROWTH} times"]
    note = "For extract, the whole process. For the rest, what the work adds after loading."
    return Table("Ten times the input", columns, rows, f"{note} {CAPS}")


def awkward(inputs: Inputs) -> Table:
    rows: list[list[Cell]] = []
    for description, (full_size, make) in AWKWARD.items():
        size = full_size // inputs.divisor
        path = inputs.file("awkward.txt", ending_in_fact(make(size)))
        rows.append([f"{size:,} {description}"])
        for model in inputs.models.values():
            rows[-1].append(_summary(job("seconds", "call", path, model), _call_found_fact))
            rows[-1].append(_summary(extract(path, model), _extract_found_fact))
    columns = [f"{model}, {way}" for model in inputs.models for way in ("nlp(text)", "extract")]
    note = f'Whole processes. Each text ends in "{FACT}", and a cell says if that is missed.'
    return Table("Awkward input", ["Input", *columns], rows, f"{note} {CAPS}")


def _summary(outcome: Outcome, found_fact: Callable[[str], bool]) -> str:
    cost = f"{outcome.seconds:.1f} s, {outcome.megabytes:,.0f} MB"
    if outcome.status:
        return f"{cost}, failed with status {outcome.status}"
    return cost if found_fact(outcome.output) else f"{cost}, fact missed"


def _call_found_fact(output: str) -> bool:
    return json.loads(output)["result"]


def _extract_found_fact(output: str) -> bool:
    record = json.loads(output)
    names = {entity["id"]: entity["name"] for entity in record["entities"]}
    return any(is_fact(names[r["head"]], r["label"], names[r["tail"]]) for r in record["relations"])


def main() -> None:
    parts = {part.__name__: part for part in (growth, awkward)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", nargs="?", choices=parts, help="by default, both")
    parser.add_argument("--quick", action="store_true", help="a trial, on a tenth of the input")
    arguments = parser.parse_args()
    with TemporaryDirectory() as scratch:
        inputs = Inputs(Path(scratch), 10 if arguments.quick else 1)
        for name in [arguments.part] if arguments.part else parts:
            print(as_markdown([parts[name](inputs)]), flush=True)


if __name__ == "__main__":
    main()
