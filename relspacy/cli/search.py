"""`relspacy search`"""

from pathlib import Path
from typing import Annotated

import typer

from relspacy.cli.printing import Style, To, check_style, print_facts
from relspacy.collection import searching
from relspacy.collection.exports import write_facts
from relspacy.collection.listing import printable


def search(
    index: Annotated[Path, typer.Argument(help="A file from `relspacy index`.")],
    name: Annotated[str, typer.Argument(help="An entity's name or alias, in any letter case.")],
    other: Annotated[str | None, typer.Argument(help="A second name.")] = None,
    label: Annotated[str | None, typer.Option(help="Only this label, such as role.")] = None,
    subtype: Annotated[str | None, typer.Option(help="Only this subtype, such as founder.")] = None,
    min_score: Annotated[float, typer.Option(min=0, max=1, help="Only scores from this up.")] = 0,
    by_date: Annotated[
        bool, typer.Option("--by-date", help="Order by meta.date, the oldest first.")
    ] = False,
    date_format: Annotated[
        str | None, typer.Option(metavar="PATTERN", help="How dates are written, as in %d/%m/%Y.")
    ] = None,
    limit: Annotated[int | None, typer.Option(min=1, help="Only the first so many.")] = None,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", help="A file: .jsonl, .csv, .graphml.")
    ] = None,
    style: To = Style.TABLE,
) -> None:
    """List the relations of one entity, or the documents that relate two, the best first."""
    check_style(style, output)
    by_date = by_date or date_format is not None
    found = searching.search(
        index,
        name,
        other,
        label=label,
        subtype=subtype,
        min_score=min_score,
        by_date=by_date,
        date_format=date_format,
    )
    if output is None:
        print_facts(found[:limit], style, dates=by_date)
    else:
        write_facts(found[:limit], output)
        typer.echo(f"Wrote {output}", err=True)
    if not found:
        typer.echo("No relations found.", err=True)
        for wanted in (name,) if other is None else (name, other):
            if (similar := searching.similar_names(index, wanted)) is not None:
                advice = f" Try {', '.join(map(repr, similar))}." if similar else ""
                typer.echo(printable(f"No related entity is called {wanted!r}.{advice}"), err=True)
        if label or subtype:
            others = searching.search(index, name, other, min_score=min_score)
            if kinds := sorted({"/".join(filter(None, (f.label, f.subtype))) for f in others}):
                typer.echo(printable(f"There are only: {', '.join(kinds)}."), err=True)
