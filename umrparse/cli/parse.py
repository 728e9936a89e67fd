"""`umrparse parse`: one document to one output, or a corpus to a folder."""

import datetime
import os
import sys
from collections.abc import Iterable
from contextlib import closing, redirect_stdout
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from umrparse.cli.options import encoding_option, force_option, format_option, pipeline_options
from umrparse.errors import InputError
from umrparse.formats.files import STANDARD_STREAM
from umrparse.formats.inputs import INPUT_FORMATS
from umrparse.formats.outputs import ANNOTATION_FORMATS, output_format_of, render

if TYPE_CHECKING:
    from umrparse.corpus.output import OutputFolder
    from umrparse.corpus.run import Summary
    from umrparse.corpus.sources import Item
    from umrparse.corpus.work import Task
    from umrparse.corpus.workers import Workers


@click.command("parse")
@click.argument("inputs", nargs=-1, metavar="INPUT...", type=click.Path(readable=False))
@click.option("-o", "--output", type=click.Path(readable=False), help="A file, or a folder.")
@click.option(
    "--input-format",
    type=click.Choice([*INPUT_FORMATS, "jsonl"]),
    help="[default: by extension, else text]",
)
@format_option
@click.option(
    "--date", type=click.DateTime(["%Y-%m-%d"]), metavar="YYYY-MM-DD", help="The day of writing."
)
@encoding_option
@click.option("--jobs", type=click.IntRange(1), help="Documents to parse at a time.  [default: 1]")
@click.option("--ray", metavar="ADDRESS", help="Parse a corpus on this Ray cluster.")
@force_option
@pipeline_options
def command(
    inputs: tuple[str, ...],
    output: str | None,
    input_format: str | None,
    output_format: str | None,
    date: datetime.datetime | None,
    encoding: str | None,
    jobs: int | None,
    ray: str | None,
    force: bool,
    **settings: Any,
) -> None:
    """Parse English text into UMR.

    INPUT is a file, a folder, or - for standard input. Several documents need -o FOLDER, and get
    one file each; run the same command again to go on where it stopped.
    """
    from umrparse.corpus import work
    from umrparse.corpus.output import OutputFolder, write_output
    from umrparse.corpus.sources import Sources

    sources = Sources(_existing(inputs), input_format, encoding, date.date() if date else None)
    target = None if output in (None, STANDARD_STREAM) else Path(output or "")
    items: Iterable[Item | InputError] = sources.items(target)
    if sources.is_one_file:
        items = documents = _all_readable(items)
        if len(documents) == 1 and not ray and not _names_folder(output):
            chosen = output_format or output_format_of(output or "") or "umr"
            task = work.Task(work.load_pipeline, settings, chosen)
            item = _named(documents[0], chosen)
            write_output(output, sources.paths[0], partial(_rendered, item, task), force=force)
            return
    if target is None or (
        not _names_folder(output) and (output_format_of(target) or target.exists())
    ):
        need = "--ray writes" if ray else "Folders, JSON Lines and several documents need"
        raise click.ClickException(f"{need} one file a document: give -o FOLDER")
    task = work.Task(work.load_pipeline, settings, output_format or "umr")
    items = (i if isinstance(i, InputError) else _named(i, task.output_format) for i in items)
    with closing(OutputFolder(target, task.output_format, sources.paths, force=force)) as folder:
        _parse_corpus(items, task, folder, _workers(jobs, ray))


def _existing(inputs: tuple[str, ...]) -> tuple[str, ...]:
    if not inputs and sys.stdin.isatty():
        raise click.UsageError("Give a file or a folder to parse, or - for standard input.")
    for name in inputs:
        if name != STANDARD_STREAM:
            os.stat(name)  # noqa: PTH116 (Path would take "" for the current folder)
    return tuple(dict.fromkeys(inputs)) or (STANDARD_STREAM,)


def _names_folder(output: str | None) -> bool:
    if output is None or output == STANDARD_STREAM:
        return False
    return output.endswith(("/", os.sep)) or Path(output).is_dir()


def _all_readable(items: "Iterable[Item | InputError]") -> "list[Item]":
    documents = []
    for item in items:
        if isinstance(item, InputError):
            raise item
        documents.append(item)
    return documents


def _named(item: "Item", output_format: str) -> "Item":
    """Exports are merged and passed around, so they say which document they come from."""
    if output_format not in ANNOTATION_FORMATS:
        item.document.id = item.document.id or item.name
    return item


def _rendered(item: "Item", task: "Task") -> str:
    from tqdm import tqdm

    parser = task.load(**task.settings)
    with tqdm(unit=" sentences", disable=None, leave=False) as bar:

        def progress(done: int, total: int) -> None:
            bar.total = total
            bar.update(done - bar.n)

        try:
            return render(parser(item.document, progress=progress), task.output_format)
        except InputError as error:
            raise InputError(error.reason, item.origin, error.line) from error


def _workers(jobs: int | None, ray: str | None) -> "Workers":
    from umrparse.corpus.cluster import on_ray
    from umrparse.corpus.workers import in_process, in_processes

    if ray:
        return partial(on_ray, address=ray, jobs=jobs)
    return partial(in_processes, jobs=jobs) if jobs and jobs > 1 else in_process


def _parse_corpus(
    items: "Iterable[Item | InputError]", task: "Task", folder: "OutputFolder", workers: "Workers"
) -> None:
    from tqdm import tqdm

    from umrparse.corpus.run import CorpusRun, Summary

    with tqdm(unit=" documents", disable=None, leave=False) as bar:
        run = CorpusRun(task, folder, bar.update)
        try:
            with redirect_stdout(sys.stderr):  # Ray prints its notices.
                run.run(items, workers)
        finally:
            bar.close()
            if run.summary != Summary():
                click.echo(_report(run.summary), err=True)
    if run.summary == Summary():
        raise click.ClickException("found no documents to parse")
    if run.summary.failures:
        sys.exit(1)


def _report(summary: "Summary") -> str:
    counts = {
        "already done": summary.done_before,
        "kept as edited": summary.corrected,
        "failed:": len(summary.failures),
    }
    others = (f"{count} {label}" for label, count in counts.items() if count)
    return "\n  ".join([", ".join([f"{summary.parsed} parsed", *others]), *summary.failures])
