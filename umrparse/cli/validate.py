"""`umrparse validate`."""

from collections import Counter
from pathlib import Path

import click

from umrparse.cli.options import encoding_option
from umrparse.errors import InputError
from umrparse.formats.files import files_in, read_text, source_name, write_standard_output
from umrparse.validation import validate


def _files(path: str) -> list[str]:
    if not path or not Path(path).is_dir():
        return [path]
    if found := files_in(Path(path), "umr"):
        return list(map(str, found))
    raise InputError("the folder holds no .umr file", path)


def _report(path: str, encoding: str | None) -> list[tuple[int | None, str, str]]:
    """A file that cannot be read is one more error, so that the others are still checked."""
    try:
        return [(p.line, p.severity, p.message) for p in validate(read_text(path, encoding))]
    except InputError as error:
        return [(error.line, "error", error.reason)]


def _counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"


@click.command()
@click.argument("paths", metavar="PATH...", nargs=-1, required=True)
@encoding_option
def command(paths: tuple[str, ...], encoding: str | None) -> None:
    """Check UMR files against the specification.

    Checks layout, variables, alignments, labels and temporal consistency. Prints each problem
    with its file and line, and exits with status 1 if any is an error. PATH is a file, a folder
    of .umr files, or - for standard input.
    """
    files = [file for path in paths for file in _files(path)]
    counts: Counter[str] = Counter()
    for path in files:
        name, lines = click.format_filename(source_name(path)), []
        for line, severity, message in _report(path, encoding):
            counts[severity] += 1
            lines.append(f"{InputError(f'{severity}: {message}', name, line)}\n")
        write_standard_output("".join(lines))
    errors, warnings = (_counted(counts[severity], severity) for severity in ("error", "warning"))
    click.echo(f"{errors} and {warnings} in {_counted(len(files), 'file')}", err=True)
    if counts["error"]:
        raise SystemExit(1)
