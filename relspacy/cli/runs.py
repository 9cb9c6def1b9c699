"""What `extract`, `view` and `index` share: their options, and their reports of progress."""

import logging
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

import typer
from tqdm import tqdm

from relspacy.cli.options import report_skipped
from relspacy.collection.documents import Collection, Failure
from relspacy.collection.extraction import Progress
from relspacy.collection.listing import printable

SOME_FAILED = 3  # The exit status of a run that finished without some of its documents.
_SECONDS_A_LINE = 10
_READING, _RUNNING = "Reading", "Running"

Inputs = Annotated[
    list[Path],
    typer.Argument(
        help="Text files, folders, JSONL, CSV, a corpus, or - for standard input.",
        show_default=False,
    ),
]
TextField = Annotated[
    str, typer.Option(help="The field or column that holds the text.", rich_help_panel=_READING)
]
IdField = Annotated[
    str | None,
    typer.Option(help="The one that holds the id; by default, id.", rich_help_panel=_READING),
]
Format = Annotated[
    str | None,
    typer.Option(
        "--from",
        metavar="FORMAT",
        help="text, jsonl, csv or a corpus format. By default each file's ending tells.",
        rich_help_panel=_READING,
    ),
]
Encoding = Annotated[
    str, typer.Option(help="The files' encoding, such as cp1252.", rich_help_panel=_READING)
]
Model = Annotated[
    str | None,
    typer.Option(
        "--model", "-m", help="A pipeline's name or folder; by default, the bundled pipeline."
    ),
]
NProcess = Annotated[
    int | None,
    typer.Option(
        min=1,
        help="How many processes; by default, as many cores as there is work for.",
        rich_help_panel=_RUNNING,
    ),
]
Scheduler = Annotated[
    str | None,
    typer.Option(metavar="ADDRESS", help="Run on this Dask cluster.", rich_help_panel=_RUNNING),
]


class _Shown(Progress):
    """A bar in a terminal; in a log, a line now and then."""

    def __init__(self, bar: tqdm) -> None:
        super().__init__()
        self.bar = bar
        self.failures = 0
        self.logged_at = time.monotonic()

    def advance(self, documents: int, relations: int) -> None:
        super().advance(documents, relations)
        self.bar.update(documents)
        if not sys.stderr.isatty() and time.monotonic() > self.logged_at + _SECONDS_A_LINE:
            self.logged_at = time.monotonic()
            typer.echo(f"{counted(self.documents, 'document')} done", err=True)

    def fail(self, failure: Failure) -> None:
        self.failures += 1
        self.bar.write(f"Failed: {printable(str(failure))}", file=sys.stderr)
        self.bar.update()


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


@contextmanager
def reporting(collection: Collection, output: Path | None) -> Iterator[Progress]:
    """Show progress and each failure, then sum up, and let the exit status tell of failures."""
    # Dask logs a traceback when it loses its scheduler, of which we give our own message.
    logging.getLogger("distributed.client").addFilter(lambda record: not record.exc_info)
    tqdm.monitor_interval = 0  # Its thread would be running when workers are forked.
    results_scroll_by = output is None and sys.stdout.isatty()
    has_bar = sys.stderr.isatty() and not results_scroll_by
    total = collection.count() if has_bar else None
    bar = tqdm(total=total, unit=" documents", leave=False, miniters=1, disable=not has_bar)
    progress = _Shown(bar)
    try:
        with bar:
            yield progress
    finally:
        report_skipped(collection.skipped)
    found = counted(progress.relations, "relation")
    summary = f"{found} in {counted(progress.documents, 'document')}"
    typer.echo(f"{summary}." if output is None else f"Wrote {output}: {summary}.", err=True)
    if progress.failures:
        typer.echo(f"Error: {counted(progress.failures, 'failure')}, named above.", err=True)
        raise typer.Exit(SOME_FAILED)
