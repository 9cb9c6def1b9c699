"""`relspacy index`"""

from pathlib import Path
from typing import Annotated

import typer

from relspacy.cli import runs
from relspacy.cli.options import DEFAULT_ENCODING
from relspacy.collection import indexing
from relspacy.collection.documents import Collection
from relspacy.collection.extraction import Run, extract


def index(
    inputs: runs.Inputs,
    output: Annotated[
        Path, typer.Option("--output", "-o", help="The index to make or add to, as in news.db.")
    ],
    model: runs.Model = None,
    text_field: runs.TextField = "text",
    id_field: runs.IdField = None,
    format: runs.Format = None,
    encoding: runs.Encoding = DEFAULT_ENCODING,
    n_process: runs.NProcess = None,
    scheduler: runs.Scheduler = None,
) -> None:
    """Put a collection's relations in an index, for `search`.

    Relations that the input has are indexed as they are, unless --model is given.
    """
    collection = Collection(
        *inputs, text_field=text_field, id_field=id_field, format=format, encoding=encoding
    )
    collection.refuse_overwriting(output)
    run = Run(model, n_process, scheduler, keep_relations=model is None)
    with runs.reporting(collection, output) as progress:
        if replaced := indexing.index(extract(collection, run, progress), output):
            typer.echo(f"Replaced {runs.counted(replaced, 'document')} by id.", err=True)
