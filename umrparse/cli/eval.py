"""`umrparse eval`: scores existing files, or the pipeline itself."""

from __future__ import annotations

import json
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from umrparse.cli.options import pipeline_options
from umrparse.scoring.modes import Metric, Mode

if TYPE_CHECKING:
    from umrparse.document import Document
    from umrparse.formats.umr_reader import Reading
    from umrparse.scoring.metrics import Evaluation

_EXISTING = click.Path(exists=True, path_type=Path)


@dataclass(frozen=True)
class _Results:
    """`as_released` is there when `main` is against the paper's cleaned gold."""

    main: Evaluation
    as_released: Evaluation | None = None

    def like_paper(self, metric: Metric) -> bool:
        same_method = metric is Metric.ANCAST and self.main.mode is Mode.COMPATIBLE
        return same_method and self.as_released is not None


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
@click.option("--encoding", help="The encoding of the files.  [default: UTF-8]")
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
    from umrparse.scoring.loading import document_paths, read_pairs
    from umrparse.scoring.metrics import Evaluation
    from umrparse.scoring.release import fetch_release

    if errors and metric != Metric.ANCAST:
        raise click.UsageError("--errors explains only the ancast metric")
    gold = gold or fetch_release()
    inputs = [*document_paths(gold).values(), *(document_paths(pred).values() if pred else ())]
    if output and output.exists() and any(map(output.samefile, inputs)):
        raise click.UsageError(f"{output} is one of the files to score")
    if pred:
        chosen = Mode(mode or Mode.CORRECTED)
        results = _Results(Evaluation(read_pairs(pred, gold, chosen, encoding), chosen))
    else:
        results = _parse_and_score(gold, mode, encoding, settings)
    render = _json if as_json else _text
    write_whole(output, render(results, Metric(metric), errors) + "\n")


def _parse_and_score(
    gold: Path, mode: str | None, encoding: str | None, settings: Mapping[str, Any]
) -> _Results:
    from umrparse.scoring.loading import document_paths, read_gold
    from umrparse.scoring.paper import in_paper
    from umrparse.scoring.protocol import evaluate_parses

    golds = {name: read_gold(path, encoding) for name, path in document_paths(gold).items()}
    chosen = Mode(mode or (Mode.COMPATIBLE if in_paper(golds) else Mode.CORRECTED))
    parses = _parse(golds, settings)
    as_given = evaluate_parses(parses, golds, chosen, clean_gold=False)
    if in_paper(golds):
        return _Results(evaluate_parses(parses, golds, chosen, clean_gold=True), as_given)
    return _Results(as_given)


def _parse(golds: Mapping[str, Reading], settings: Mapping[str, Any]) -> dict[str, Document]:
    from tqdm import tqdm

    from umrparse import Pipeline
    from umrparse.scoring.protocol import tokens_only

    pipeline = Pipeline(**settings)
    progress = tqdm(golds.items(), "parsing", unit="document", leave=False, disable=None)
    return {name: pipeline(tokens_only(gold.document)) for name, gold in progress}


def _text(results: _Results, metric: Metric, errors: bool) -> str:
    from umrparse.scoring.differences import error_lines
    from umrparse.scoring.paper import beside_paper

    paper = results.like_paper(metric)
    sections = []
    for evaluation in filter(None, (results.main, results.as_released)):
        report, clean_gold = evaluation.report(metric), evaluation is results.main
        if results.as_released:
            title = "Gold cleaned up as in the paper" if clean_gold else "Gold as released"
            sections.append(title + ("; in brackets, Table 7 of Chun & Xue 2024" if paper else ""))
        sections += [str(beside_paper(report, clean_gold) if paper else report.table())]
        sections += [report.signature]
    if errors:
        sections.append("\n".join(error_lines(results.main.comparisons)))
    return "\n\n".join(sections)


def _json(results: _Results, metric: Metric, errors: bool) -> str:
    from umrparse.scoring.differences import differences, label_scores
    from umrparse.scoring.paper import paper_rows

    def fields(evaluation: Evaluation) -> dict[str, Any]:
        report, clean_gold = evaluation.report(metric), evaluation is results.main
        paper = {"paper": paper_rows(report, clean_gold)} if results.like_paper(metric) else {}
        return report.to_json() | paper

    content = fields(results.main)
    if results.as_released:
        content["as_released"] = fields(results.as_released)
    if errors:
        comparisons = results.main.comparisons
        content["labels"] = [score._asdict() for score in label_scores(comparisons)]
        content["differences"] = [d._asdict() for c in comparisons for d in differences(c)]
    return json.dumps(content, indent=2, ensure_ascii=False)
