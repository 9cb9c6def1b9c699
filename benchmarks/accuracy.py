"""Accuracy on the public benchmarks, each figure beside its target."""

import sys
import time
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import Any

import spacy

from benchmarks.datasets import Datasets, Task, dataset_parser
from relspacy.display.experiment_report import ExperimentReport
from relspacy.display.report import Report
from relspacy.display.tables import Cell, Table, as_markdown, as_text
from relspacy.evaluation import Evaluation, docred_scores, evaluate, semeval_f1
from relspacy.evaluation.experiments import run_experiments
from relspacy.evaluation.significance import f1_interval
from relspacy.formats import Record
from relspacy.training import train_on_records
from relspacy.training.pipelines import read_components

THESIS = Path(__file__).parent.parent / "configs/thesis.cfg"
ANNOTATOR = "en_core_web_lg"
RARE_LABELS = ("near", "social")  # Together, 3% of the pairs.

Row = tuple[str, Cell, str]  # A measure, its value, and its target.


class Benchmarks:
    """Each benchmark yields its rows, and leaves its report in `output`, if there is one."""

    def __init__(self, data: Datasets, output: Path | None) -> None:
        self.data, self.output = data, output

    def thesis(self) -> Iterator[Row]:
        evaluation = self._run("thesis", self._five, config=THESIS)
        yield "same-sentence pairs", int(evaluation.confusion.matrix.sum()), "10,318"
        yield from _pair_rows(evaluation, "52 ±2", "79 ±1")

    def naive_bayes(self) -> Iterator[Row]:
        config = _with_learner(read_components(THESIS), "relspacy.NaiveBayes.v1")
        yield from _pair_rows(self._run("naive-bayes", self._five, config=config), "", "74.2 ±1")

    def thesis_tables(self) -> Iterator[Row]:
        task = self.data.five_relations(subtypes=True)
        results = run_experiments(task.training, task.test, future_work=True)
        report = ExperimentReport.of(results, "The thesis's experiments on the five relations")
        if self.output is None:
            print(report.to_text())
        else:
            for ending in ("md", "html"):
                report.write(self.output / f"thesis-tables.{ending}")
        for name, baseline in results.best.confusion.baselines(results.training).items():
            yield f"accuracy, {name}", baseline.accuracy, ""

    def five(self) -> Iterator[Row]:
        yield from _default_rows(self._default, "66")

    def five_docred(self) -> Iterator[Row]:
        task = self.data.five_relations(with_docred=True)
        yield from _default_rows(self._run("five-docred", task), "70")

    def five_parser(self) -> Iterator[Row]:
        task = self.data.five_relations(with_docred=True)
        yield from _default_rows(self._run("five-parser", task, annotator=ANNOTATOR), "72")

    def winnow(self) -> Iterator[Row]:
        config = _with_learner({"relation_classifier": {}}, "relspacy.BalancedWinnow.v1")
        evaluation = self._run("winnow", self._five, config=config)
        yield from _pair_rows(evaluation)
        gap = self._default.confusion.micro.f1 - evaluation.confusion.micro.f1
        yield "F1 below MaxEnt's", gap, "at most 5"

    def twenty_documents(self) -> Iterator[Row]:
        task = Task({"redocred": self._five.training[:20]}, self._five.test)
        yield from _pair_rows(self._run("twenty-documents", task), "above 0")

    def rare_relations(self) -> Iterator[Row]:
        task = Task({"redocred": _rare(self._five.training)}, _rare(self._five.test))
        yield from _pair_rows(self._run("rare-relations", task), "above 0")

    def redocred(self) -> Iterator[Row]:
        task = self.data.redocred(with_docred=True)
        predicted = _predictions(self._run("redocred", task))
        counts, ign_f1 = docred_scores(task.test, predicted, task.training)
        yield "F1", counts.f1, "62"
        yield "Ign F1", ign_f1, ""

    def semeval(self) -> Iterator[Row]:
        task = self.data.published("semeval2010-task8")
        predicted = _predictions(self._run("semeval", task, annotator=ANNOTATOR))
        yield "macro F1", semeval_f1(task.test, predicted), "82.3"

    def bc5cdr(self) -> Iterator[Row]:
        yield from _fact_rows(self._run("bc5cdr", self.data.published("bc5cdr")))

    def bc5cdr_text(self) -> Iterator[Row]:
        evaluation = self._run("bc5cdr-text", self.data.published("bc5cdr"), ner="auto")
        yield from _fact_rows(evaluation)
        yield "gold entities found", evaluation.entity_recall, ""

    @cached_property
    def _five(self) -> Task:
        return self.data.five_relations()

    @cached_property
    def _default(self) -> Evaluation:
        return self._run("five", self._five)

    def _run(self, name: str, task: Task, *, ner: str = "none", **settings: Any) -> Evaluation:
        start = time.process_time()
        nlp = train_on_records(task.sources, ner=ner, **settings)
        print(f"{name}: trained in {time.process_time() - start:.1f} CPU seconds", file=sys.stderr)
        curves = self.output is not None
        evaluation = evaluate(nlp, task.test, given_entities=ner == "none", curves=curves)
        if self.output is not None:
            Report("Benchmark", [(name, evaluation)]).write(self.output / f"{name}.html")
        return evaluation


BENCHMARKS: dict[str, Callable[[Benchmarks], Iterator[Row]]] = {
    name.replace("_", "-"): method for name, method in vars(Benchmarks).items() if name[0] != "_"
}
NEED_ANNOTATOR = ("five-parser", "semeval")


def _with_learner(components: Any, learner: str) -> dict[str, Any]:
    classifier = {**components["relation_classifier"], "learner": {"@misc": learner}}
    return {**components, "relation_classifier": classifier}


def _rare(records: list[Record]) -> list[Record]:
    return [
        replace(record, relations=[r for r in record.relations or () if r.label in RARE_LABELS])
        for record in records
    ]


def _predictions(evaluation: Evaluation) -> list[Record]:
    return [document.predicted for document in evaluation.documents]


def _pair_rows(evaluation: Evaluation, f1: str = "", accuracy: str = "") -> Iterator[Row]:
    low, high = f1_interval([document.pair_counts for document in evaluation.documents])
    yield f"F1 (95%: {low * 100:.1f} to {high * 100:.1f})", evaluation.confusion.micro.f1, f1
    yield "accuracy", evaluation.confusion.accuracy, accuracy


def _default_rows(evaluation: Evaluation, f1: str) -> Iterator[Row]:
    yield from _pair_rows(evaluation, f1)
    yield "direction right", evaluation.direction_accuracy, "95"
    yield "calibration error", evaluation.calibration_error, "under 5"


def _fact_rows(evaluation: Evaluation) -> Iterator[Row]:
    yield "precision", evaluation.micro.precision, ""
    yield "recall", evaluation.micro.recall, ""
    yield f"F1, {evaluation.setting} entities", evaluation.micro.f1, ""


def main() -> None:
    parser = dataset_parser(__doc__)
    parser.add_argument("names", nargs="*", help=f"any of {', '.join(BENCHMARKS)} (default: all)")
    parser.add_argument("--output", type=Path, help="a folder for the reports")
    arguments = parser.parse_args()
    if unknown := [name for name in arguments.names if name not in BENCHMARKS]:
        parser.error(f"{unknown[0]!r} is not one of {', '.join(BENCHMARKS)}")
    benchmarks = Benchmarks(Datasets(arguments.corpora, arguments.sample), arguments.output)
    trial = ", a trial on training documents" if arguments.sample else ""
    tables = []
    for name in arguments.names or BENCHMARKS:
        rows: list[Row]
        if name in NEED_ANNOTATOR and not spacy.util.is_package(ANNOTATOR):
            rows = [(f"not run: needs `python -m spacy download {ANNOTATOR}`", None, "")]
        else:
            rows = list(BENCHMARKS[name](benchmarks))
        tables.append(Table(name + trial, ["Measure", "Value", "Target"], rows))
        print(as_text(tables[-1:]), flush=True)
    if arguments.output is not None:
        arguments.output.mkdir(parents=True, exist_ok=True)
        (arguments.output / "accuracy.md").write_text(as_markdown(tables), encoding="utf-8")


if __name__ == "__main__":
    main()
