"""`relspacy convert`."""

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
from relspacy.errors import RelspacyError
from relspacy.formats import ReadOptions, read_records, write_records
from relspacy.formats.writing import WRITERS, output_format


def convert(
    corpus: Annotated[Path, typer.Argument(help="A file, a folder or a zip file.")],
    output: Annotated[
        Path,
        typer.Argument(
            help="A .jsonl, a .spacy or a Label Studio .json file, or a folder for brat."
        ),
    ],
    to: Annotated[
        str | None,
        typer.Option(metavar="FORMAT", help=f"One of {', '.join(WRITERS)}, whatever the ending."),
    ] = None,
    lang: Annotated[str, typer.Option(help="The language of the tokenizer, for .spacy.")] = "en",
    format: Format = None,
    encoding: Encoding = DEFAULT_ENCODING,
    mapping: Mapping = None,
    coref_label: CorefLabel = None,
) -> None:
    """Convert a corpus to another format."""
    name = output_format(output, to)
    if output.resolve().is_relative_to(corpus.resolve()):
        raise RelspacyError(f"{output} would become part of the corpus {corpus}. Write elsewhere.")
    skipped: Counter[str] = Counter()
    records = list(
        read_records(corpus, ReadOptions(format, encoding, mapping, coref_label), skipped)
    )
    lost = write_records(records, output, name, lang=lang)
    report_skipped(skipped)
    report_skipped(lost, f"Not held by {name}")
    entities = [entity for record in records for entity in record.entities or ()]
    counts = {
        "documents": len(records),
        "entities": len(entities),
        "mentions": sum(len(entity.mentions) for entity in entities),
        "relations": sum(len(record.relations or ()) for record in records),
    }
    summary = ", ".join(f"{what}: {count:,}" for what, count in counts.items())
    typer.echo(f"Wrote {output} as {name} ({summary})", err=True)
    if name == "label-studio":
        from relspacy.formats.label_studio_writer import labeling_config

        typer.echo("The labeling config for its project:", err=True)
        typer.echo(labeling_config(records))
