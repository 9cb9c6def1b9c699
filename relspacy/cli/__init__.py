"""The `relspacy` command. Each command is the function of that name in the module of that name."""

import sys
from importlib import import_module

import typer

from relspacy.errors import RelspacyError

COMMANDS = (
    "extract",
    "view",
    "index",
    "search",
    "train",
    "evaluate",
    "explain",
    "experiment",
    "inspect",
    "convert",
)


def make_app(commands: tuple[str, ...] = COMMANDS) -> typer.Typer:
    app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)

    @app.callback()
    def relspacy() -> None:
        """Find how the people, organizations and places in a text are related."""

    for name in commands:
        app.command(name)(getattr(import_module(f"relspacy.cli.{name}"), name))
    return app


def main() -> None:
    """Run a command. What a user can put right ends in one message, with no traceback."""
    # Importing only the command that was named keeps the start quick.
    named = tuple(name for name in sys.argv[1:2] if name in COMMANDS)
    try:
        make_app(named or COMMANDS)(prog_name="relspacy")
    except (RelspacyError, OSError) as error:
        sys.exit(f"Error: {error}")
    except KeyboardInterrupt:
        sys.exit(130)
