"""`relspacy train`."""

from collections import Counter
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from relspacy import training
from relspacy.cli import options
from relspacy.formats import ReadOptions
from relspacy.pipeline.loading import find_classifier
from relspacy.training.saving import check_output, save_pipeline


class Ner(StrEnum):
    auto = "auto"
    fit = "fit"
    none = "none"


def train(
    corpora: Annotated[list[Path], typer.Argument(help="Annotated files or folders.")],
    output: Annotated[Path, typer.Option("--output", "-o", help="The pipeline's folder.")],
    config: Annotated[Path | None, typer.Option(help="Settings for the components.")] = None,
    ner: Annotated[
        Ner, typer.Option(help="Use the bundled ner where it serves, always fit one, or add none.")
    ] = Ner.auto,
    lang: Annotated[str, typer.Option(help="The corpus's language, as spaCy names it.")] = "en",
    annotator: Annotated[
        str | None,
        typer.Option(help="A spaCy pipeline whose parser and vectors give further features."),
    ] = None,
    source_format: options.Format = None,
    encoding: options.Encoding = options.DEFAULT_ENCODING,
    mapping: options.Mapping = None,
    coref_label: options.CorefLabel = None,
) -> None:
    """Train a pipeline that spacy.load opens."""
    check_output(output, corpora)
    skipped: Counter[str] = Counter()
    nlp = training.train(
        corpora,
        config=config,
        ner=ner.value,
        lang=lang,
        annotator=annotator,
        options=ReadOptions(source_format, encoding, mapping, coref_label),
        skipped=skipped,
    )
    options.report_skipped(skipped)
    save_pipeline(nlp, output)
    labels = find_classifier(nlp).labels
    listed = ", ".join(labels) if len(labels) <= 12 else f"{len(labels)} labels"
    typer.echo(f"Saved a pipeline for {listed} in {output}", err=True)
