"""The options of every command that reads a corpus."""

from collections import Counter
from typing import Annotated

import typer

from relspacy.formats.reading import READERS

_PANEL = "Reading a corpus"
DEFAULT_ENCODING = "utf-8-sig"

Format = Annotated[
    str | None,
    typer.Option(
        "--from",
        metavar="FORMAT",
        help=f"One of {', '.join(READERS)}. By default each file's format is recognised.",
        rich_help_panel=_PANEL,
    ),
]
Encoding = Annotated[
    str,
    typer.Option("--encoding", help="The files' encoding, such as cp1252.", rich_help_panel=_PANEL),
]
Mapping = Annotated[
    str | None,
    typer.Option(
        "--mapping",
        metavar="NAME|FILE",
        help="Map types and labels: five-relations, or a .cfg file.",
        rich_help_panel=_PANEL,
    ),
]
CorefLabel = Annotated[
    str | None,
    typer.Option(
        "--coref-label",
        metavar="LABEL",
        help="The relation label that joins two mentions of one entity.",
        rich_help_panel=_PANEL,
    ),
]


def report_skipped(counts: Counter[str], heading: str = "Skipped") -> None:
    """Say on standard error what was left out, and how much of it."""
    for cause, count in (+counts).most_common():
        typer.echo(f"{heading}: {cause} ({count:,})", err=True)
