"""The `gamekit` command. Each module here that has a click `command` is one of its commands.

A command named like one of Python's own words, such as list, has a module that ends in "_".
"""

import os
import pkgutil
import sys
from collections.abc import Sequence
from importlib import import_module

import click

from gamekit.core.errors import GameError, brief, explain, suggest

_GUESSES = {"play": "To play, run: gamekit serve", "help": "Run: gamekit --help"}


def _modules() -> dict[str, str]:
    names = (module.name for module in pkgutil.iter_modules(__path__))
    return {name.rstrip("_"): name for name in names if not name.startswith("_")}


class _Commands(click.Group):
    """Imports a command only when it is asked for."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted(_modules())

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command:
        modules = _modules()
        if cmd_name not in modules:
            fix = _GUESSES.get(cmd_name) or suggest(cmd_name, modules)
            raise click.UsageError(f"There is no command called {brief(cmd_name)}. {fix}")
        command: click.Command = import_module(f"{__name__}.{modules[cmd_name]}").command
        command.name = cmd_name
        return command


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="jupyter-gamekit", message="gamekit %(version)s")
def gamekit() -> None:
    """Play a game, change a rule, let bots playtest it, and keep a design journal."""


def main(args: Sequence[str] | None = None) -> int:
    """Run a command and give its exit status. Whatever goes wrong is told in one line."""
    words = list(sys.argv[1:] if args is None else args) or ["--help"]
    if reconfigure := getattr(sys.stdout, "reconfigure", None):
        reconfigure(errors="replace")  # Not every terminal can show a card's suit.
    try:
        status = gamekit.main(words, "gamekit", standalone_mode=False)
    except click.ClickException as error:
        return _fail(error.format_message(), error.exit_code)
    except click.Abort:
        return _fail("Stopped.", 130)
    except GameError as error:
        return _fail(str(error))
    except Exception as error:
        if os.environ.get("GAMEKIT_DEBUG"):
            raise
        return _fail(explain(error))
    return status if isinstance(status, int) else 0


def _fail(message: str, status: int = 1) -> int:
    click.echo(" ".join(message.split()), err=True)
    return status
