"""The options that every command which runs the pipeline shares."""

import functools
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

_FOLDER = click.Path(exists=True, file_okay=False, path_type=Path)
_OPTIONS = {
    "ud_model": click.option(
        "--ud-model",
        type=click.Path(exists=True, dir_okay=False, path_type=Path),
        help="A UDPipe 1 model to use instead of the shipped one.",
    ),
    "encoder": click.option(
        "--encoder",
        type=_FOLDER,
        help="A folder that holds the encoder, instead of downloading it.",
    ),
    "amr": click.option(
        "--amr",
        multiple=True,
        metavar="MEMBER",
        help="An AMR parser of the ensemble; repeat it for several.",
    ),
    "heuristics": click.option(
        "--heuristics", type=_FOLDER, help="A folder of rule tables that replace the shipped ones."
    ),
    "fast": click.option("--fast", is_flag=True, help="Give up a little accuracy for speed."),
    "device": click.option(
        "--device", default="cpu", show_default=True, help="Where the models run: cpu, cuda or mps."
    ),
}


def pipeline_options(command: Callable[..., None]) -> Callable[..., None]:
    """Add the options, and pass them to `command` as `settings`, for `Pipeline(**settings)`."""

    @functools.wraps(command)
    def with_settings(*args: Any, **kwargs: Any) -> None:
        settings = {name: kwargs.pop(name) for name in _OPTIONS}
        command(*args, settings=settings, **kwargs)

    decorated: Callable[..., None] = with_settings
    for option in reversed(_OPTIONS.values()):
        decorated = option(decorated)
    return decorated
