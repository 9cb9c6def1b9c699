"""`relspacy explain`."""

from typing import Annotated

import typer

from relspacy.cli.runs import Model
from relspacy.errors import RelspacyError
from relspacy.pipeline import explaining
from relspacy.pipeline.loading import find_classifier, load
from relspacy.pipeline.relations.explanation import show_weights


def explain(
    text: Annotated[str | None, typer.Argument(help="A text that names both entities.")] = None,
    names: Annotated[list[str] | None, typer.Argument(help="The two entities.")] = None,
    model: Model = None,
    label: Annotated[str | None, typer.Option(help="Explain this label alone.")] = None,
    top: Annotated[int, typer.Option(min=1, help="How many features to list.")] = 10,
) -> None:
    """Show the features that decided a pair or, with no text, each label's strongest."""
    if text is not None and len(names or ()) != 2:
        raise RelspacyError('Give a text and two names: explain "Ann runs Acme." Ann Acme')
    nlp = load(model)
    if text is not None and names:
        typer.echo(explaining.explain(nlp, text, names[0], names[1], label).show(top))
        return
    strongest = find_classifier(nlp).strongest_features(top)
    if label is not None and label not in strongest:
        raise RelspacyError(f"The model has no label {label!r}, only {', '.join(strongest)}.")
    for name in [label] if label else strongest:
        typer.echo(show_weights(name, strongest[name]))
