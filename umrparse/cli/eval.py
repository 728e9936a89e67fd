"""`umrparse eval`: scores existing files, or the pipeline itself."""

from __future__ import annotations

import gc
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from umrparse.cli.options import encoding_option, pipeline_options
from umrparse.scoring.modes import Metric, Mode

if TYPE_CHECKING:
    from umrparse.document import Document
    from umrparse.formats.umr_reader import Reading

_EXISTING = click.Path(exists=True, path_type=Path)


@click.command()
@click.option(
    "--gold", type=_EXISTING, help="A gold file or folder.  [default: UMR v1.0 English, downloaded]"
)
@click.option(
    "--pred", type=_EXISTING, help="A file or folder to score.  [default: parse the gold's tokens]"
)
@click.option(
    "--mode",
    type=click.Choice([mode.value for mode in Mode]),
    help="compatible gives the numbers of ancast 0.1.1; corrected mends its faults."
    "  [default: compatible when parsing UMR v1.0, else corrected]",
)
@click.option(
    "--metric",
    type=click.Choice([metric.value for metric in Metric]),
    default=Metric.ANCAST.value,
    show_default=True,
    help="AnCast++, Smatch on the sentence graphs, or the shared task's metric.",
)
@click.option("--errors", is_flag=True, help="Add scores by label and each sentence's differences.")
@click.option("--json", "as_json", is_flag=True, help="Write JSON instead of tables.")
@encoding_option
@click.option(
    "-o", "--output", type=click.Path(dir_okay=False, path_type=Path), help="Write to this file."
)
@pipeline_options
def command(
    gold: Path | None,
    pred: Path | None,
    mode: str | None,
    metric: str,
    errors: bool,
    as_json: bool,
    encoding: str | None,
    output: Path | None,
    **settings: Any,
) -> None:
    """Score UMR against gold annotation.

    With no options, parse UMR v1.0 English from its gold tokens and print the scores beside those
    of Chun & Xue 2024.
    """
    from umrparse.formats.files import write_whole
    from umrparse.scoring.loading import document_paths, read_gold, read_pairs
    from umrparse.scoring.metrics import Scorer
    from umrparse.scoring.paper import in_paper
    from umrparse.scoring.protocol import evaluate_parses
    from umrparse.scoring.release import fetch_release
    from umrparse.scoring.results import Results

    if errors and metric != Metric.ANCAST:
        raise click.UsageError("--errors explains only the ancast metric")
    gold = gold or fetch_release()
    paths = document_paths(gold)
    inputs = [*paths.values(), *(document_paths(pred).values() if pred else ())]
    if output and output.exists() and any(map(output.samefile, inputs)):
        raise click.UsageError(f"{output} is one of the files to score")
    as_paper = not pred and in_paper(paths)
    default = Mode.COMPATIBLE if as_paper else Mode.CORRECTED
    scorer = Scorer(Mode(mode or default), Metric(metric), errors)
    if pred:
        pairs = read_pairs(pred, gold, scorer.mode, encoding, aligned=metric != Metric.ANCAST)
        with _collector_paused():
            results = Results(scorer, scorer.evaluate(pairs))
    else:
        golds = {name: read_gold(path, encoding) for name, path in paths.items()}
        parses = _parse(golds, settings)
        versions = (True, False) if as_paper else (False,)
        results = Results(scorer, *(evaluate_parses(parses, golds, scorer, v) for v in versions))
    write_whole(output, (results.to_json() if as_json else str(results)) + "\n")


@contextmanager
def _collector_paused() -> Iterator[None]:
    """Scoring makes millions of small objects, and searching them for cycles slows it."""
    gc.disable()
    try:
        yield
    finally:
        gc.enable()


def _parse(golds: Mapping[str, Reading], settings: Mapping[str, Any]) -> dict[str, Document]:
    from tqdm import tqdm

    from umrparse import Pipeline
    from umrparse.scoring.protocol import tokens_only

    pipeline = Pipeline(**settings)
    progress = tqdm(golds.items(), "parsing", unit="document", leave=False, disable=None)
    return {name: pipeline(tokens_only(gold.document)) for name, gold in progress}
