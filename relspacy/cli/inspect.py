"""`relspacy inspect`."""

from collections import Counter
from pathlib import Path
from typing import Annotated

import typer

from relspacy.cli.options import (
    DEFAULT_ENCODING,
    CorefLabel,
    Encoding,
    Format,
    Mapping,
    report_skipped,
)
from relspacy.display.tables import Cell, Table, as_text, cell_text
from relspacy.evaluation.inspection import Inspection, Problem, inspect_corpus
from relspacy.formats import ReadOptions, read_records

EXAMPLES_SHOWN = 5


def inspect(
    corpus: Annotated[Path, typer.Argument(help="A file, a folder or a zip file.")],
    test: Annotated[
        Path | None, typer.Argument(help="A test corpus, to check for documents in both.")
    ] = None,
    lang: Annotated[str, typer.Option(help="The language, for splitting sentences.")] = "en",
    format: Format = None,
    encoding: Encoding = DEFAULT_ENCODING,
    mapping: Mapping = None,
    coref_label: CorefLabel = None,
) -> None:
    """Count what a corpus holds, and list what would hurt training."""
    options = ReadOptions(format, encoding, mapping, coref_label)
    skipped: Counter[str] = Counter()
    records = list(read_records(corpus, options, skipped))
    held_out = list(read_records(test, options)) if test else []
    inspection = inspect_corpus(records, held_out, lang=lang)
    report_skipped(skipped)
    typer.echo(as_text([_totals(inspection), _types(inspection), _labels(inspection)]))
    typer.echo("Problems" if inspection.problems else "No problems found.")
    for problem in inspection.problems:
        typer.echo(_described(problem))


def _totals(inspection: Inspection) -> Table:
    pairs, related = inspection.pairs, inspection.related_pairs
    rows: list[list[Cell]] = [
        ["Documents", inspection.documents, None],
        ["Sentences", inspection.sentences, None],
        ["Words", inspection.words, None],
        ["Pairs that share a sentence", pairs, None],
        ["  related", related, related / pairs if pairs else None],
        ["  unrelated", pairs - related, 1 - related / pairs if pairs else None],
    ]
    return Table("Corpus", ["", "Count", "%"], rows)


def _types(inspection: Inspection) -> Table:
    rows: list[list[Cell]] = [
        [label, count, inspection.mentions[label]]
        for label, count in inspection.entities.most_common()
    ]
    rows.append(["all", inspection.entities.total(), inspection.mentions.total()])
    return Table("Entities", ["Type", "Entities", "Mentions"], rows)


def _labels(inspection: Inspection) -> Table:
    total = inspection.relations.total()
    rows: list[list[Cell]] = []
    for label, count in inspection.relations.most_common():
        types, _ = inspection.argument_types[label].most_common(1)[0]
        rows.append(
            [label, count, count / total, inspection.out_of_reach[label], " -> ".join(types)]
        )
    rows.append(["all", total, None, inspection.out_of_reach.total(), ""])
    return Table(
        "Relations",
        ["Label", "Relations", "%", "Out of reach", "Mostly"],
        rows,
        "Out of reach: not between two entities that share a sentence.",
    )


def _described(problem: Problem) -> str:
    examples = list(dict.fromkeys(problem.examples))
    listed = ", ".join(examples[:EXAMPLES_SHOWN]) + ", ..." * (len(examples) > EXAMPLES_SHOWN)
    return cell_text(f"- {problem.description}: {len(problem.examples):,} ({listed})")
