"""An evaluation's figures, laid out as tables."""

from collections import Counter

import numpy as np

from relspacy.display.tables import Cell, Table
from relspacy.evaluation import Confusion, Counts, Evaluation
from relspacy.evaluation.mistakes import Mistake

LARGEST_TEXT_MATRIX = 12
COMMONEST_CONFUSIONS = 20


def setting(evaluation: Evaluation) -> str:
    count = len(evaluation.documents)
    return f"{evaluation.setting} entities, {count:,} document{'s' * (count != 1)}"


def measures(counts: Counts) -> list[Cell]:
    return [counts.precision, counts.recall, counts.f1]


def evaluation_tables(evaluation: Evaluation, *, narrow: bool = False) -> list[Table]:
    """With `narrow`, a matrix too wide for a terminal gives way to its commonest confusions."""
    confusion = evaluation.confusion
    is_wide = narrow and len(confusion.labels) > LARGEST_TEXT_MATRIX
    return [
        label_table(evaluation),
        detail_table(evaluation),
        pair_table(evaluation),
        commonest_confusions(confusion) if is_wide else confusion_table(confusion),
    ]


def label_table(evaluation: Evaluation) -> Table:
    counted = [*evaluation.per_label.items(), ("all (micro)", evaluation.micro)]
    low, high = evaluation.interval
    notes = [f"The 95% interval of the micro F1 is {low * 100:.1f} to {high * 100:.1f}."]
    if undirected := sorted(evaluation.symmetric_labels & evaluation.per_label.keys()):
        notes.append(f"Direction is ignored for: {', '.join(undirected)}.")
    if partial := sum(not document.gold.scope.complete for document in evaluation.documents):
        notes.append(f"Documents with incomplete labels, which understate precision: {partial:,}.")
    if evaluation.unannotated:
        notes.append(f"Documents left out as not annotated: {evaluation.unannotated:,}.")
    return Table(
        f"Relations ({setting(evaluation)})",
        ["Label", "Precision", "Recall", "F1", "Gold", "Predicted"],
        [[label, *measures(c), c.gold, c.predicted] for label, c in counted],
        " ".join(notes),
    )


def detail_table(evaluation: Evaluation) -> Table:
    shares = {
        "Macro F1": evaluation.macro_f1,
        "Gold entities found": None if evaluation.given_entities else evaluation.entity_recall,
        "Direction right, given the label": evaluation.direction_accuracy,
        "Subtype right, given the fact": evaluation.subtype_accuracy,
        "Expected calibration error": evaluation.calibration_error,
    }
    rows = [(name, value) for name, value in shares.items() if value is not None]
    return Table("Other measures", ["Measure", "%"], rows)


def pair_table(
    evaluation: Evaluation, name: str = "model", training: Counter[str] | None = None
) -> Table:
    confusion = evaluation.confusion
    systems = {name: confusion, **confusion.baselines(training)}
    return Table(
        f"The thesis's measure ({confusion.matrix.sum():,} same-sentence pairs, no direction)",
        ["System", "Precision", "Recall", "F1", "Accuracy"],
        [[system, *measures(c.micro), c.accuracy] for system, c in systems.items()],
        "A pair counts under its first gold label and its best predicted one. "
        f"Related pairs that share no sentence, left out here: {evaluation.unreachable:,}.",
    )


def confusion_table(confusion: Confusion, title: str = "Confusion matrix") -> Table:
    rows = zip(confusion.labels, confusion.matrix.tolist(), strict=True)
    return Table(
        title,
        ["Predicted", *confusion.labels],
        [[label, *counts] for label, counts in rows],
        "Same-sentence pairs. Rows are predicted labels, and columns gold ones.",
        is_confusion=True,
    )


def commonest_confusions(confusion: Confusion) -> Table:
    labels, cells = confusion.labels, np.ndenumerate(confusion.matrix)
    wrong = Counter({(labels[p], labels[g]): int(count) for (p, g), count in cells if p != g})
    return Table(
        "Commonest confusions",
        ["Predicted", "Gold", "Pairs"],
        [[*names, count] for names, count in (+wrong).most_common(COMMONEST_CONFUSIONS)],
        "The JSON and HTML outputs have the whole matrix.",
    )


def comparison_table(first: Evaluation, second: Evaluation, names: tuple[str, str]) -> Table:
    labels = first.per_label | second.per_label
    counted = [
        (label, first.per_label.get(label, Counts()), second.per_label.get(label, Counts()))
        for label in labels
    ]
    counted.append(("all (micro)", first.micro, second.micro))
    gap, low, high, p_value = first.compared_with(second)
    verdict = "is unlikely to be chance" if p_value < 0.05 else "may well be chance"
    note = (
        f"A minus B: {gap * 100:+.1f} F1 (95% interval {low * 100:+.1f} to {high * 100:+.1f}; "
        f"paired test, p = {p_value:.2g}). The difference {verdict}."
    )
    if first.symmetric_labels != second.symmetric_labels:
        note += " The test ignores direction for the labels that either model takes as symmetric."
    return Table(
        f"A: {names[0]}, against B: {names[1]}",
        ["Label", *["P", "R", "F1"] * 2],
        [[label, *measures(ours), *measures(theirs)] for label, ours, theirs in counted],
        note,
        ["", *"AAABBB"],
    )


def mistake_tables(evaluation: Evaluation) -> list[Table]:
    """One for each kind and cause, the largest first. The surest mistakes lead."""
    groups: dict[str, list[Mistake]] = {}
    for mistake in sorted(evaluation.mistakes, key=lambda m: -(m.score or 0.0)):
        groups.setdefault(f"{mistake.kind.capitalize()}: {mistake.cause}", []).append(mistake)
    return [
        Table(
            f"{title} ({len(mistakes):,})",
            ["Document", "Score", "Relation", "Sentence"],
            [[m.document, m.score, _statement(m), m.sentence] for m in mistakes],
        )
        for title, mistakes in sorted(groups.items(), key=lambda group: -len(group[1]))
    ]


def _statement(mistake: Mistake) -> str:
    side = "gold" if mistake.kind == "spurious" else "predicted"
    other = f" ({side}: {mistake.instead})" if mistake.cause == "other label" else ""
    return f"{mistake.head} -[{mistake.label}]-> {mistake.tail}{other}"
