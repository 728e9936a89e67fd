"""Development scores of the AMR parsers and their ensemble."""

from collections.abc import Callable, Mapping
from functools import cache
from statistics import fmean

from scipy.stats import spearmanr

from training.analysis import analysed
from training.readers.gold_amr import amr_sentences, umr_sentences
from training.readers.model_labelled import labelled_documents
from umrparse.amr.ensemble import PANELS, AmrParse, Ensemble
from umrparse.amr.mbse import agreement, greedy_select
from umrparse.document import Document, Sentence
from umrparse.encoder.encoder import Encoder
from umrparse.scoring.counts import Counts
from umrparse.scoring.smatch import smatch_counts
from umrparse.scoring.text_table import Table

SETS = {
    "gold news": "news",
    "gold web": "web",
    "model-labelled": "model-labelled",
    "Little Prince dev": "little-prince/dev",
    "Little Prince test": "little-prince/test",
}
_QUARTERS = 4


@cache
def gold_sentences(name: str) -> list[Sentence]:
    """Sentences over syntactic words, with their AMR."""
    if name == "model-labelled":
        documents = [analysed(labelled.document) for labelled in labelled_documents("dev")]
        return [sentence for document in documents for sentence in document.sentences]
    sentences = amr_sentences(name) if "/" in name else umr_sentences()[name]
    for graph in filter(None, (sentence.graph for sentence in sentences)):
        graph.attributes = [a for a in graph.attributes if a.role != "wiki"]
    return analysed(Document(sentences)).sentences


@cache
def _parses() -> dict[str, list[AmrParse]]:
    encoder, ensemble = Encoder(), Ensemble()
    return {
        name: ensemble.parse(
            [sentence.tokens for sentence in gold_sentences(name)],
            encoder.encode([sentence.words for sentence in gold_sentences(name)]),
        )
        for name in SETS.values()
    }


@cache
def _counts(name: str, index: int, candidate: str) -> Counts:
    parse, gold = _parses()[name][index], gold_sentences(name)[index]
    return smatch_counts(parse.candidates[candidate], gold.graph)


def smatch_scores() -> Table:
    choosers: Mapping[str, Callable[[AmrParse], str]] = {
        "MBSE, greedy-select": lambda parse: greedy_select(agreement(parse.candidates)),
        "MBSE, average-Smatch (default)": lambda parse: parse.chosen,
    }
    rows = []
    for title in (*reversed(PANELS), *choosers):
        row = [title]
        for name in SETS.values():
            chosen = (choosers[title](p) if title in choosers else title for p in _parses()[name])
            counts = (_counts(name, index, candidate) for index, candidate in enumerate(chosen))
            row.append(f"{100 * sum(counts, Counts()).f1:.1f}")
        rows.append(row)
    return Table(["parser", *SETS], rows)


def confidence_scores() -> Table:
    """Over the development sets together."""
    scored = sorted(
        (parse.confidence or 0.0, _counts(name, index, parse.chosen).f1)
        for name, parses in _parses().items()
        for index, parse in enumerate(parses)
        if not name.endswith("test")
    )
    size = -(-len(scored) // _QUARTERS)
    parts = (
        zip(*scored[start : start + size], strict=True) for start in range(0, len(scored), size)
    )
    rows = [
        [title, f"{fmean(confidences):.2f}", f"{100 * fmean(scores):.1f}"]
        for title, (confidences, scores) in zip(
            ("lowest", "second", "third", "highest"), parts, strict=True
        )
    ]
    correlation = spearmanr(*zip(*scored, strict=True)).statistic
    rows.append(["Spearman's correlation", "", f"{correlation:.2f}"])
    return Table(["quarter of the sentences", "mean confidence", "mean Smatch"], rows)
