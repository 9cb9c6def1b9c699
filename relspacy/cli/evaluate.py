"""`relspacy evaluate`."""

from collections import Counter
from collections.abc import Callable
from enum import StrEnum
from itertools import count
from pathlib import Path
from typing import Annotated, Any

import typer
from spacy.language import Language

from relspacy.cli import options
from relspacy.cli.reports import Outputs, check_outputs, deliver
from relspacy.display.report import Report
from relspacy.errors import RelspacyError
from relspacy.evaluation import runs
from relspacy.formats import ReadOptions, Record, read_records
from relspacy.pipeline.loading import CLASSIFIER, find_classifier, load
from relspacy.training import train_on_records

BUNDLED, DEFAULTS = "bundled", "default settings"


class Entities(StrEnum):
    GIVEN = "given"
    PREDICTED = "predicted"


def evaluate(
    inputs: Annotated[
        list[str],
        typer.Argument(
            metavar="[MODEL] CORPUS",
            help="A pipeline's folder or name (by default, the bundled one), and a corpus.",
        ),
    ],
    output: Outputs = None,
    entities: Annotated[
        Entities, typer.Option(help="Use the corpus's entities, or find them in the plain text.")
    ] = Entities.GIVEN,
    against: Annotated[
        str | None,
        typer.Option(
            metavar="MODEL", help="A paired test with a second model or, in folds, config."
        ),
    ] = None,
    errors: Annotated[
        bool, typer.Option("--errors", help="List every error with its sentence.")
    ] = False,
    threshold: Annotated[
        float | None, typer.Option(min=0, max=1, help="In place of the model's own.")
    ] = None,
    folds: Annotated[
        int | None,
        typer.Option(
            min=2,
            metavar="K",
            help="Train K times, each time testing on other documents. MODEL gives only settings.",
            rich_help_panel="Cross-validation",
        ),
    ] = None,
    config: Annotated[
        Path | None, typer.Option(help="As for train.", rich_help_panel="Cross-validation")
    ] = None,
    annotator: Annotated[
        str | None, typer.Option(help="As for train.", rich_help_panel="Cross-validation")
    ] = None,
    lang: Annotated[
        str | None, typer.Option(help="As for train.", rich_help_panel="Cross-validation")
    ] = None,
    format: options.Format = None,
    encoding: options.Encoding = options.DEFAULT_ENCODING,
    mapping: options.Mapping = None,
    coref_label: options.CorefLabel = None,
) -> None:
    """Score a model on an annotated corpus, or cross-validate on one with --folds."""
    *models, corpus = inputs
    models += [str(config)] if config else []
    if folds is None and (config or annotator or lang):
        raise RelspacyError("--config, --annotator and --lang are for training: add --folds K.")
    if len(models) > 1:
        raise RelspacyError(
            f"Expected one model or config before the corpus, got {', '.join(models)}. "
            "To compare two, use --against."
        )
    if all(Path(corpus, part).exists() for part in ("config.cfg", "vocab")):
        raise RelspacyError(f"{corpus} is a pipeline. Give the corpus last: evaluate MODEL CORPUS.")
    check_outputs(output, [Path(corpus)])
    skipped: Counter[str] = Counter()
    reading = ReadOptions(format, encoding, mapping, coref_label)
    records = list(read_records(corpus, reading, skipped))
    options.report_skipped(skipped)
    names = [*(models or [DEFAULTS if folds else BUNDLED]), *([against] if against else [])]
    given = entities is Entities.GIVEN
    curves = any(path.suffix.lower() == ".html" for path in output or ())
    if folds is None:
        title = f"Evaluation on {corpus}"
        pipelines = [_with_threshold(_open(name), threshold) for name in names]
        found = [runs.evaluate(p, records, given_entities=given, curves=curves) for p in pipelines]
    else:
        title = f"{folds}-fold cross-validation on {corpus}"
        ner = "none" if given else "auto"
        settings = [_settings(name, lang, annotator) | {"ner": ner} for name in names]
        found = [
            runs.cross_validate(
                _trainer(s, folds, threshold), records, folds, given_entities=given, curves=curves
            )
            for s in settings
        ]
    deliver(Report(title, list(zip(names, found, strict=True)), errors), output)


def _open(name: str) -> Language:
    return load(None if name == BUNDLED and not Path(name).exists() else name)


def _with_threshold(nlp: Language, threshold: float | None) -> Language:
    if threshold is not None:
        find_classifier(nlp).threshold = threshold
    return nlp


def _settings(name: str, lang: str | None, annotator: str | None) -> dict[str, Any]:
    """How to train afresh: by default, by a config file, or as a pipeline was trained."""
    settings: dict[str, Any] = {"lang": lang or "en", "annotator": annotator}
    if name == DEFAULTS:
        return settings
    if Path(name).is_file() or name.lower().endswith(".cfg"):
        return settings | {"config": name}
    nlp = _open(name)
    if nlp.has_pipe("parser") and not annotator:
        raise RelspacyError(f"{name} uses a parser: name that parser's pipeline with --annotator.")
    kept = [pipe for pipe in ("relspacy_sentencizer", CLASSIFIER) if nlp.has_pipe(pipe)]
    return settings | {
        "lang": lang or nlp.lang,
        "config": {p: nlp.get_pipe_config(p) for p in kept},
    }


def _trainer(
    settings: dict[str, Any], folds: int, threshold: float | None
) -> Callable[[list[Record]], Language]:
    numbers = count(1)

    def train(records: list[Record]) -> Language:
        typer.echo(
            f"Fold {next(numbers)} of {folds}: training on {len(records):,} documents", err=True
        )
        return _with_threshold(train_on_records({"corpus": records}, **settings), threshold)

    return train
