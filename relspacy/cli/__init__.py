"""The `relspacy` command. One module a command."""

import sys

import typer

from relspacy.errors import RelspacyError

app = typer.Typer(
    help="Find how the people, organizations and places in a text are related.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)


def main() -> None:
    """Run a command. What a user can put right ends in one message, with no traceback."""
    try:
        app(prog_name="relspacy")
    except (RelspacyError, OSError) as error:
        sys.exit(f"Error: {error}")
