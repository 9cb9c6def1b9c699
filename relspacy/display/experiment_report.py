"""The experiments' results, laid out as the thesis's tables 1 to 9."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from statistics import fmean
from typing import Any

from relspacy.display.report import Report
from relspacy.display.score_tables import confusion_table, measures, pair_table
from relspacy.display.tables import Cell, Table
from relspacy.evaluation.counts import Confusion, Counts, share
from relspacy.evaluation.experiments import FEATURE_SETS, FEATURES, LEARNERS, Experiments

MEASURES = ("P", "R", "F1")
BEST = "MaxEnt with all four feature sets"
FINE_LABELS_SHOWN = 20


@dataclass(frozen=True)
class ExperimentReport(Report):
    """The curves and the errors are those of the thesis's best setting."""

    results: Experiments = field(kw_only=True)

    @classmethod
    def of(cls, results: Experiments, title: str = "Experiments") -> "ExperimentReport":
        return cls(title, [(BEST, results.best)], results=results)

    def headline(self) -> list[tuple[str, float, str]]:
        confusion = self.first.confusion
        majority = confusion.baselines(self.results.training)["majority"].accuracy
        return [
            ("F1", confusion.micro.f1, "same-sentence pairs, no direction"),
            ("Accuracy", confusion.accuracy, f"the majority label gives {majority * 100:.1f}"),
            ("Precision", confusion.micro.precision, f"of {confusion.micro.predicted:,} predicted"),
            ("Recall", confusion.micro.recall, f"of {confusion.micro.gold:,} related pairs"),
        ]

    def tables(self, *, narrow: bool = False) -> list[Table]:
        results, best = self.results, self.first.confusion
        multiple = [names for names in FEATURE_SETS if len(names) > 1]
        return [
            _distribution(results),
            pair_table(self.first, BEST, results.training),
            *(
                _by_learner(f"Table {number}. Only {name}", results, [(name,)])
                for number, name in enumerate(FEATURES, 2)
            ),
            _types_added(results),
            _by_label(f"Table 7. {BEST}", best.labels, {"": [best]}),
            confusion_table(best, f"Table 8. Confusion matrix of {BEST}"),
            _by_learner(
                "Table 9. The mean of all runs with several feature sets", results, multiple
            ),
            _overview(results),
            _strongest(results),
            *_future_work(results),
        ]

    def to_json(self) -> dict[str, Any]:
        results = self.results
        return {
            "entities": self.first.setting,
            "training_pairs": dict(results.training),
            "best": self.first.to_json(),
            "runs": [
                {"learner": learner, "features": list(names), **confusion.to_json()}
                for (learner, names), confusion in results.runs.items()
            ],
            "strongest_features": results.strongest,
            "variations": {
                name: {**confusion.to_json(), "difference": difference._asdict()}
                for name, (confusion, difference) in results.variations.items()
            },
            "fine_labels": results.fine and results.fine.to_json(),
        }


def _distribution(results: Experiments) -> Table:
    training, test = results.training, results.best.confusion.distribution
    rows: list[list[Cell]] = [
        [label, *(x for c in (training, test) for x in (c[label], share(c[label], c.total())))]
        for label in dict.fromkeys([*(label for label, _ in test.most_common()), *training])
    ]
    return Table(
        "Table 1. Labels of the same-sentence pairs (given entities)",
        ["Label", "Pairs", "%", "Pairs", "%"],
        rows,
        groups=["", "Training", "Training", "Test", "Test"],
    )


def _by_learner(title: str, results: Experiments, sets: Sequence[tuple[str, ...]]) -> Table:
    runs = {learner: [results.runs[learner, names] for names in sets] for learner in LEARNERS}
    return _by_label(title, results.best.confusion.labels, runs)


def _by_label(title: str, labels: Sequence[str], runs: dict[str, list[Confusion]]) -> Table:
    """Each group of columns is the mean over its runs."""

    def means(counts: list[Counts]) -> list[Cell]:
        return [fmean(getattr(c, name) for c in counts) for name in ("precision", "recall", "f1")]

    rows: list[list[Cell]] = [[name] for name in (*labels, "related (micro)", "accuracy")]
    for confusions in runs.values():
        tallies = [confusion.per_label for confusion in confusions]
        for row, label in zip(rows, labels, strict=False):
            row += means([tally.get(label, Counts()) for tally in tallies])
        rows[-2] += means([confusion.micro for confusion in confusions])
        rows[-1] += ["", "", fmean(confusion.accuracy for confusion in confusions)]
    groups = ["", *(name for name in runs for _ in MEASURES)] if any(runs) else []
    return Table(title, ["Label", *MEASURES * len(runs)], rows, groups=groups)


def _types_added(results: Experiments) -> Table:
    sets = {"Digrams": ("digrams",), "+ types": ("types", "digrams")}
    runs = [results.runs[learner, names] for learner in LEARNERS for names in sets.values()]
    tallies = [run.per_label for run in runs]
    rows: list[list[Cell]] = [
        [f"{label} {measure}", *(getattr(t.get(label, Counts()), measure) for t in tallies)]
        for label in results.best.confusion.labels
        for measure in ("precision", "recall")
    ]
    rows.append(["related F1", *(run.micro.f1 for run in runs)])
    rows.append(["accuracy", *(run.accuracy for run in runs)])
    return Table(
        "Table 6. Digrams, without and with entity types",
        ["Measure", *[*sets] * len(LEARNERS)],
        rows,
        groups=["", *(learner for learner in LEARNERS for _ in sets)],
    )


def _overview(results: Experiments) -> Table:
    rows: list[list[Cell]] = []
    for names in FEATURE_SETS:
        runs = [results.runs[learner, names] for learner in LEARNERS]
        rows.append([", ".join(names), *(x for run in runs for x in (run.micro.f1, run.accuracy))])
    return Table(
        "Every run",
        ["Features", *["F1", "Accuracy"] * len(LEARNERS)],
        rows,
        groups=["", *(learner for learner in LEARNERS for _ in range(2))],
    )


def _strongest(results: Experiments) -> Table:
    rows = [
        [label, ", ".join(f"“{name}”" for name, _ in features)]
        for label, features in results.strongest.items()
    ]
    return Table(f"Strongest features of {BEST}", ["Label", "Features, strongest first"], rows)


def _future_work(results: Experiments) -> list[Table]:
    if not results.variations:
        return []
    best = results.best.confusion
    rows: list[list[Cell]] = [["as in the thesis", *measures(best.micro), best.accuracy, "", ""]]
    for name, (run, (gap, low, high, p_value)) in results.variations.items():
        change = f"{gap * 100:+.1f} ({low * 100:+.1f} to {high * 100:+.1f})"
        rows.append([name, *measures(run.micro), run.accuracy, change, f"{p_value:.2g}"])
    columns = ["Variation", *MEASURES, "Accuracy", "F1 change (95% interval)", "p"]
    if results.fine is None:
        note = "Coarse and fine labels are not compared, as the corpus has no subtypes."
        return [Table(f"Variations of {BEST}", columns, rows, note)]
    note = "The run on fine labels (label/subtype) is scored here by the coarse ones."
    return [Table(f"Variations of {BEST}", columns, rows, note), _fine_labels(results.fine)]


def _fine_labels(confusion: Confusion) -> Table:
    tallies = confusion.per_label
    related = sorted(confusion.labels[:-1], key=lambda label: -tallies[label].gold)
    counted = [(label, tallies[label]) for label in related[:FINE_LABELS_SHOWN]]
    counted.append((f"all {len(related)} labels (micro)", confusion.micro))
    return Table(
        "Trained and scored on fine labels, the commonest first",
        ["Label", *MEASURES, "Pairs"],
        [[label, *measures(counts), counts.gold] for label, counts in counted],
    )
