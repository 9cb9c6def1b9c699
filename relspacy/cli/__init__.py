"""The `relspacy` command. Each command is the function of that name in the module of that name."""

import atexit
import gc
import sys
from importlib import import_module
from typing import Annotated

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


def _print_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        typer.echo(f"relspacy {version('relspacy')} (spaCy {version('spacy')})")
        raise typer.Exit


Version = Annotated[
    bool, typer.Option("--version", callback=_print_version, help="Show the version and exit.")
]


def make_app(commands: tuple[str, ...] = COMMANDS) -> typer.Typer:
    app = typer.Typer(
        no_args_is_help=True,
        add_completion=False,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["--help", "-h"]},
    )

    @app.callback()
    def relspacy(version: Version = False) -> None:
        """Find how the people, organizations and places in a text are related."""

    for name in commands:
        app.command(name)(getattr(import_module(f"relspacy.cli.{name}"), name))
    return app


def main() -> None:
    """Run a command. What a user can put right ends in one message, with no traceback."""
    # spaCy's modules and Docs are many objects and little garbage. Collecting less often, and not
    # at exit, saves every command half a second.
    gc.set_threshold(50_000, 20, 100)
    atexit.register(gc.freeze)
    # Importing only the command that was named keeps the start quick.
    named = tuple(name for name in sys.argv[1:2] if name in COMMANDS)
    try:
        make_app(named or COMMANDS)(prog_name="relspacy")
    except (RelspacyError, OSError) as error:
        sys.exit(f"Error: {error}")
    except KeyboardInterrupt:
        sys.exit(130)
