"""The options that every command which runs the pipeline shares."""

from collections.abc import Callable
from pathlib import Path

import click

_FOLDER = click.Path(exists=True, file_okay=False, path_type=Path)
_OPTIONS = (
    click.option(
        "--ud-model",
        type=click.Path(exists=True, dir_okay=False, path_type=Path),
        help="A UDPipe 1 model to use instead of the shipped one.",
    ),
    click.option("--encoder", type=_FOLDER, help="A folder that holds the encoder."),
    click.option(
        "--amr",
        multiple=True,
        metavar="MEMBER",
        help="An AMR parser of the ensemble; repeat it for several.",
    ),
    click.option(
        "--heuristics", type=_FOLDER, help="A folder of rule tables that replace the shipped ones."
    ),
    click.option("--fast", is_flag=True, help="Give up a little accuracy for speed."),
    click.option(
        "--device", default="cpu", show_default=True, help="Where the models run: cpu, cuda or mps."
    ),
)


def pipeline_options(command: Callable[..., None]) -> Callable[..., None]:
    """Add the options. `command` takes them as `**settings`, for `Pipeline(**settings)`."""
    for option in reversed(_OPTIONS):
        command = option(command)
    return command
