"""Facts on standard output, for `extract` and `search`."""

import io
import sys
from collections.abc import Iterable
from enum import StrEnum
from pathlib import Path
from typing import Annotated, TextIO

import typer

from relspacy.collection.exports import write_csv, write_jsonl
from relspacy.collection.fact import Fact
from relspacy.collection.listing import write_table
from relspacy.errors import RelspacyError


class Style(StrEnum):
    TABLE = "table"
    JSONL = "jsonl"
    CSV = "csv"


To = Annotated[Style, typer.Option("--to", help="The format of standard output.")]


def check_style(style: Style, output: Path | None) -> None:
    if output is not None and style != Style.TABLE and output.suffix.lower() != f".{style}":
        raise RelspacyError(f"--to {style} needs an --output that ends in .{style}, got {output}.")


def standard_output(style: Style) -> TextIO:
    """Data is UTF-8 whatever the terminal is; a table makes do with what the terminal has."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        if style == Style.TABLE:
            sys.stdout.reconfigure(errors="replace")
        else:
            sys.stdout.reconfigure(encoding="utf-8", newline="")
    return sys.stdout


def print_facts(facts: Iterable[Fact], style: Style, *, dates: bool = False) -> None:
    file = standard_output(style)
    if style == Style.TABLE:
        write_table(facts, file, dates=dates)
    else:
        (write_csv if style == Style.CSV else write_jsonl)(facts, file)
    file.flush()
