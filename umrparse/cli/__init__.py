"""The command line. Only this package prints and sets the exit status."""

from importlib import import_module
from typing import Any

import click

from umrparse.errors import UmrparseError

COMMANDS = ("parse", "convert", "eval", "validate", "view", "serve", "lexicon")


class _Commands(click.Group):
    """Imports only the command that runs, and shows expected errors as one line."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = import_module(f"umrparse.cli.{cmd_name}").command
        return command

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except BrokenPipeError:
            raise
        except OSError as error:
            place = f"{error.filename}: " if error.filename else ""
            raise click.ClickException(f"{place}{error.strerror or error}") from error
        except UmrparseError as error:
            raise click.ClickException(str(error)) from error


@click.group(cls=_Commands)
@click.version_option(package_name="umrparse")
def main() -> None:
    """English text in, Uniform Meaning Representation out."""
