"""`relspacy view`"""

from pathlib import Path
from typing import Annotated

import typer

from relspacy.cli import runs
from relspacy.cli.options import DEFAULT_ENCODING
from relspacy.collection import entries
from relspacy.collection.documents import Collection
from relspacy.collection.extraction import Run, extract
from relspacy.display.page import MAX_CHARACTERS, render, within_limit
from relspacy.errors import RelspacyError
from relspacy.formats import ReadOptions, Record, read_records


def view(
    inputs: runs.Inputs,
    output: Annotated[Path, typer.Option("--output", "-o", help="The .html file to write.")],
    model: runs.Model = None,
    gold: Annotated[
        Path | None,
        typer.Option(help="The same documents, annotated: show what is wrong or missed."),
    ] = None,
    text_field: runs.TextField = "text",
    id_field: runs.IdField = None,
    format: runs.Format = None,
    encoding: runs.Encoding = DEFAULT_ENCODING,
    n_process: runs.NProcess = None,
    scheduler: runs.Scheduler = None,
) -> None:
    """Write one HTML page of documents, their relations and their graph.

    Relations that the input has are shown as they are, unless --model is given.
    """
    if output.suffix.lower() not in (".html", ".htm"):
        raise RelspacyError(f"The output's name must end in .html, got {output}.")
    collection = Collection(
        *inputs, text_field=text_field, id_field=id_field, format=format, encoding=encoding
    )
    collection.refuse_overwriting(output)
    if (collection.count() or 0) * entries.MAX_CHARACTERS > MAX_CHARACTERS:
        # Reading is quick, so too large a folder is refused before the model has done any work.
        for _ in within_limit(item for item in collection if isinstance(item, Record)):
            pass
    answers = None if gold is None else list(read_records(gold, ReadOptions(encoding=encoding)))
    # A corpus set against itself would show no errors, so the model takes its turn.
    is_own_gold = gold is not None and any(gold.resolve() == path.resolve() for path in inputs)
    run = Run(model, n_process, scheduler, keep_relations=model is None and not is_own_gold)
    title = ", ".join(path.resolve().name for path in inputs[:3]) + "…" * (len(inputs) > 3)
    with runs.reporting(collection, output) as progress:
        render(extract(collection, run, progress), gold=answers, title=title).save(output)
