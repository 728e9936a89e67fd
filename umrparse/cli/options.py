"""The options that every command which runs the pipeline shares."""

from collections.abc import Callable
from pathlib import Path

import click

from umrparse.layers.results import OPTIONAL_LAYERS


def _layer_names(context: click.Context, option: click.Parameter, text: str) -> tuple[str, ...]:
    choice = click.Choice(OPTIONAL_LAYERS)
    names = {choice.convert(name, option, context) for name in text.replace(",", " ").split()}
    return tuple(sorted(names))


_FOLDER = click.Path(exists=True, file_okay=False, path_type=Path)
wordnet_option = click.option(
    "--wordnet", type=_FOLDER, help="WordNet 3.0.  [default: NLTK's download, else Debian's]"
)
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
        help="An outside AMR parser to add: a folder, hf://OWNER/NAME or an AMR file. Repeatable.",
    ),
    click.option(
        "--heuristics", type=_FOLDER, help="A folder of rule tables that replace the shipped ones."
    ),
    click.option(
        "--layers",
        default="",
        callback=_layer_names,
        metavar="NAMES",
        help=f"Add to JSON and HTML any of: {','.join(OPTIONAL_LAYERS)}.",
    ),
    wordnet_option,
    click.option(
        "--syntagnet",
        type=click.Path(exists=True, dir_okay=False, path_type=Path),
        help="SyntagNet's collocations.yaml, for the senses.",
    ),
    click.option("--verbatlas", type=_FOLDER, help="VerbAtlas's folder, for the roles."),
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
