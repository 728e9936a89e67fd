"""The options that several commands share."""

from collections.abc import Callable
from pathlib import Path

import click

from umrparse.formats.outputs import OUTPUT_FORMATS
from umrparse.layers.results import OPTIONAL_LAYERS


def _known_encoding(
    context: click.Context, option: click.Parameter, name: str | None
) -> str | None:
    try:
        "".encode(name or "utf-8")
    except LookupError:
        raise click.ClickException(f"unknown encoding {name!r}") from None
    return name


def _layer_names(context: click.Context, option: click.Parameter, text: str) -> tuple[str, ...]:
    choice = click.Choice(OPTIONAL_LAYERS)
    names = {choice.convert(name, option, context) for name in text.replace(",", " ").split()}
    return tuple(sorted(names))


_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
_FOLDER = click.Path(exists=True, file_okay=False, path_type=Path)
output_option = click.option(
    "-o", "--output", metavar="PATH", help="Write here instead of to standard output."
)
format_option = click.option(
    "--format",
    "output_format",
    type=click.Choice(list(OUTPUT_FORMATS)),
    help="[default: by the extension of -o, else umr]",
)
force_option = click.option(
    "--force", is_flag=True, help="Overwrite outputs even if they have been edited."
)
encoding_option = click.option(
    "--encoding", callback=_known_encoding, help="Of the input.  [default: UTF-8]"
)
ud_model_option = click.option(
    "--ud-model", type=_FILE, help="A UDPipe 1 model to use instead of the shipped one."
)
heuristics_option = click.option(
    "--heuristics", type=_FOLDER, help="A folder of rule tables that replace the shipped ones."
)
wordnet_option = click.option(
    "--wordnet", type=_FOLDER, help="WordNet 3.0.  [default: NLTK's download, else Debian's]"
)
_OPTIONS = (
    ud_model_option,
    click.option("--encoder", type=_FOLDER, help="A folder that holds the encoder."),
    click.option(
        "--amr",
        multiple=True,
        metavar="MEMBER",
        help="An outside AMR parser to add: a folder, hf://OWNER/NAME or an AMR file. Repeatable.",
    ),
    heuristics_option,
    click.option(
        "--layers",
        default="",
        callback=_layer_names,
        metavar="NAMES",
        help=f"Add to JSON and HTML any of: {','.join(OPTIONAL_LAYERS)}.",
    ),
    wordnet_option,
    click.option("--syntagnet", type=_FILE, help="SyntagNet's collocations.yaml, for the senses."),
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
