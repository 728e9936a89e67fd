"""`umrparse lexicon`: the verb senses of a parsed corpus, with their frames and rolesets."""

import json
from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path

import click

from umrparse.cli.options import output_option, wordnet_option
from umrparse.document import Document
from umrparse.errors import InputError
from umrparse.formats.files import files_in, load, write_whole

_ADVICE = "parse with --layers senses,roles --format json"


def _files(inputs: tuple[Path, ...]) -> list[Path]:
    files: dict[Path, Path] = {}
    for path in inputs:
        found = files_in(path, "json") if path.is_dir() else [path]
        if not found:
            raise InputError(f"no .json file here: {_ADVICE}", str(path))
        files.update((file.resolve(), file) for file in found)
    return list(files.values())


def _documents(files: list[Path]) -> Iterator[Document]:
    for file in files:
        if file.suffix.lower() != ".json":
            raise InputError(f"only JSON holds senses and roles: {_ADVICE}", str(file))
        sentences = (document := load(file)).sentences
        if any(token.upos == "VERB" for s in sentences for token in s.tokens) and not (
            any(s.senses for s in sentences) and any(s.predicates for s in sentences)
        ):
            click.echo(f"{file}: not counted, as it lacks senses or roles", err=True)
        yield document


@click.command()
@click.argument(
    "inputs",
    nargs=-1,
    required=True,
    type=click.Path(exists=True, path_type=Path),
    metavar="PATH...",
)
@output_option
@wordnet_option
def command(inputs: tuple[Path, ...], output: str | None, wordnet: Path | None) -> None:
    """Count the frames of each verb sense, and align the senses to PropBank.

    Each PATH is a JSON file from `parse --layers senses,roles`, or a folder of them.
    """
    from umrparse.layers.alignment import SenseAligner
    from umrparse.layers.verb_frames import verb_entries

    files = _files(inputs)
    if output and Path(output).resolve() in (file.resolve() for file in files):
        raise InputError("the output would overwrite one of the inputs", output)
    aligner = SenseAligner(wordnet)
    entries = verb_entries(_documents(files))
    if not entries:
        raise InputError(f"no verb has both a sense and roles: {_ADVICE}")
    verbs = sorted({entry.key.partition("%")[0] for entry in entries})
    lexicon = {
        "verbs": [asdict(entry) for entry in entries],
        "alignments": [asdict(alignment) for verb in verbs for alignment in aligner.align(verb)],
    }
    write_whole(output, json.dumps(lexicon, indent=1, ensure_ascii=False) + "\n")
