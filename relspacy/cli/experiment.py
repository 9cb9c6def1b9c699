"""`relspacy experiment`."""

from collections import Counter
from pathlib import Path
from typing import Annotated

import typer

from relspacy.cli import options
from relspacy.cli.reports import Outputs, check_outputs, deliver
from relspacy.display.experiment_report import ExperimentReport
from relspacy.evaluation.experiments import run_experiments
from relspacy.formats import ReadOptions, read_records


def experiment(
    train: Annotated[Path, typer.Argument(help="The training corpus.")],
    test: Annotated[Path, typer.Argument(help="The test corpus.")],
    output: Outputs = None,
    future_work: Annotated[
        bool,
        typer.Option(
            "--future-work",
            help="Also try stop words, stemming, 4- and 5-grams, and coarse against fine labels.",
        ),
    ] = False,
    lang: Annotated[str, typer.Option(help="Any spaCy language.")] = "en",
    format: options.Format = None,
    encoding: options.Encoding = options.DEFAULT_ENCODING,
    mapping: options.Mapping = None,
    coref_label: options.CorefLabel = None,
) -> None:
    """Compare three learners on the thesis's feature sets, as in its tables 1 to 9."""
    check_outputs(output, [train, test])
    reading = ReadOptions(format, encoding, mapping, coref_label)
    skipped: Counter[str] = Counter()
    corpora = [list(read_records(path, reading, skipped)) for path in (train, test)]
    results = run_experiments(*corpora, lang=lang, future_work=future_work)
    unannotated = sum(record.relations is None for records in corpora for record in records)
    skipped["documents not annotated for relations"] += unannotated
    skipped["training documents that are also in the test set"] += results.shared_documents
    options.report_skipped(skipped)
    deliver(ExperimentReport.of(results, f"The thesis's experiments on {test}"), output)
