"""Where `evaluate` and `experiment` send their report."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import typer

from relspacy.display.report import ENDINGS, Report, report_ending
from relspacy.errors import RelspacyError
from relspacy.files import check_writable

Outputs = Annotated[
    list[Path] | None,
    typer.Option("--output", "-o", help=f"A file ending in {', '.join(ENDINGS)}. May be repeated."),
]


def check_outputs(outputs: Sequence[Path] | None, corpora: Sequence[Path]) -> None:
    """Fail before the work, and never write over a corpus."""
    for output in outputs or ():
        report_ending(output)
        check_writable(output)
        if output.exists() and any(output.resolve().is_relative_to(c.resolve()) for c in corpora):
            raise RelspacyError(f"{output} is part of the corpus. Choose another --output.")


def deliver(report: Report, outputs: Sequence[Path] | None) -> None:
    if not outputs:
        typer.echo(report.to_text(), nl=False)
    for output in outputs or ():
        report.write(output)
        typer.echo(f"Wrote {output}", err=True)
