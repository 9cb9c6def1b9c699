"""`relspacy extract`"""

from pathlib import Path
from typing import Annotated

import typer

from relspacy.cli import runs
from relspacy.cli.options import DEFAULT_ENCODING
from relspacy.cli.printing import Style, To, check_style, print_facts, standard_output
from relspacy.collection import extraction
from relspacy.collection.documents import Collection
from relspacy.collection.flattening import facts
from relspacy.errors import RelspacyError


def extract(
    inputs: runs.Inputs,
    model: runs.Model = None,
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", help=f"A file: {', '.join(extraction.ENDINGS)}."),
    ] = None,
    style: To = Style.TABLE,
    text_field: runs.TextField = "text",
    id_field: runs.IdField = None,
    format: runs.Format = None,
    encoding: runs.Encoding = DEFAULT_ENCODING,
    n_process: runs.NProcess = None,
    scheduler: runs.Scheduler = None,
    resume: Annotated[
        bool,
        typer.Option(
            "--resume", help="Continue a run that was stopped.", rich_help_panel="Running"
        ),
    ] = False,
) -> None:
    """Find the relations in documents."""
    check_style(style, output)
    if resume and output is None:
        raise RelspacyError("--resume needs the --output of the run that was stopped.")
    collection = Collection(
        *inputs, text_field=text_field, id_field=id_field, format=format, encoding=encoding
    )
    run = extraction.Run(model, n_process, scheduler)
    with runs.reporting(collection, output) as progress:
        if output is not None:
            try:
                extraction.extract_to_file(collection, output, run, progress, resume=resume)
            except (KeyboardInterrupt, OSError):
                if progress.documents:
                    typer.echo("\nStopped. To continue, add --resume to the command.", err=True)
                raise
        elif style == Style.JSONL:
            file = standard_output(style)
            file.writelines(
                map(extraction.json_line, extraction.extract(collection, run, progress))
            )
            file.flush()
        else:
            print_facts(facts(extraction.extract(collection, run, progress)), style)
