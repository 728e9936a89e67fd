"""The shipped pipeline's scores on UMR v1.0 English. The tables share one parse."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from functools import cache

import umrparse
from eval.baselines import with_trivial_layers
from eval.reproduce_corpus import gold_readings
from umrparse.document import KEYWORDS, LAYERS, Document, Sentence
from umrparse.scoring.cleanup import cleaned
from umrparse.scoring.metrics import Scorer
from umrparse.scoring.modes import Metric, Mode
from umrparse.scoring.paper import beside_paper
from umrparse.scoring.protocol import evaluate_parses, tokens_only
from umrparse.scoring.report import Report, format_score
from umrparse.scoring.text_table import Table
from umrparse.trace import Trace
from umrparse.variables import name_variables

Documents = Mapping[str, Document]

# Table 2 of Chun & Xue 2024, in the order of this module's columns.
_PAPER_MEMBERS = [
    ["paper: LeakDistill", "51.3", "56.7", "63.2", "71.3"],
    ["paper: SPRING", "51.1", "56.4", "62.9", "71.2"],
    ["paper: Struct-BART", "49.3", "56.0", "60.9", "70.6"],
    ["paper: AMRBART", "51.4", "57.0", "63.0", "71.7"],
    ["paper: ensemble of 4", "-", "-", "64.2", "72.2"],
]


@cache
def _pipeline() -> "umrparse.Pipeline":
    return umrparse.Pipeline()


def _golds() -> Documents:
    return {name: cleaned(gold.document) for name, gold in gold_readings().items()}


def _each(change: Callable[[Document], Document], documents: Documents) -> Documents:
    return {name: change(document) for name, document in documents.items()}


@cache
def _traces() -> dict[str, Trace]:
    return {name: _pipeline().trace(tokens_only(gold)) for name, gold in _golds().items()}


def _parses() -> Documents:
    return {name: trace.document for name, trace in _traces().items()}


def _report(
    parses: Documents,
    metric: Metric = Metric.ANCAST,
    mode: Mode = Mode.COMPATIBLE,
    clean_gold: bool = True,
) -> Report:
    return evaluate_parses(parses, gold_readings(), Scorer(mode, metric), clean_gold).report


def _macro(report: Report, columns: Iterable[str]) -> list[str]:
    return [format_score(report.averages["macro"][column]) for column in columns]


def cleaned_gold() -> Table:
    return beside_paper(_report(_parses()), clean_gold=True)


def released_gold() -> Table:
    return beside_paper(_report(_parses(), clean_gold=False), clean_gold=False)


def other_metrics() -> Table:
    """Against the gold as released, since the paper's clean-up reverses `:contains`."""
    rows = []
    for metric in Metric:
        report = _report(_parses(), metric, Mode.CORRECTED, clean_gold=False)
        for column in report.columns:
            name = f"AnCast++ {column}, corrected" if metric is Metric.ANCAST else column
            rows.append([name, *(format_score(row[column]) for row in report.averages.values())])
    return Table(["score", "macro", "pooled"], rows)


def document_layers() -> Table:
    graphs = _each(_graphs_only, _golds())
    systems = [
        ("parsed", "trivial baseline", _each(with_trivial_layers, _parses())),
        ("parsed", "umrparse", _parses()),
        ("gold", "trivial baseline", _each(with_trivial_layers, graphs)),
        ("gold", "umrparse", _each(_pipeline(), graphs)),
        ("gold", "gold, between aligned nodes", _each(_between_aligned_nodes, _golds())),
    ]
    columns = ("modal", "temporal", "coref")
    rows = [[*names, *_macro(_report(parses), columns)] for *names, parses in systems]
    return Table(["sentence graphs", "triples", *columns], rows)


def _graphs_only(gold: Document) -> Document:
    return Document([Sentence(sentence.tokens, sentence.graph) for sentence in gold.sentences])


def _between_aligned_nodes(gold: Document) -> Document:
    """The triples that a parser which links words could put on the gold graphs."""
    graphs = (sentence.graph for sentence in gold.sentences if sentence.graph)
    ends = KEYWORDS | {v for graph in graphs for v, node in graph.nodes.items() if node.tokens}
    kept = _graphs_only(gold)
    for sentence, full in zip(kept.sentences, gold.sentences, strict=True):
        for layer in LAYERS:
            sentence.layer(layer).extend(
                t for t in full.layer(layer) if {t.first, t.second} <= ends
            )
    return kept


def ensemble_members() -> Table:
    traced = (sentence for trace in _traces().values() for sentence in trace.sentences)
    members = dict.fromkeys(name for sentence in traced for name in sentence.candidates)
    inputs = _each(tokens_only, _golds())
    rows = [_member_row(name, _each(umrparse.Pipeline(amr=[name]), inputs)) for name in members]
    header = ["parser", "AMR: AnCast", "AMR: Smatch", "UMR: AnCast", "UMR: Smatch"]
    return Table(header, [*rows, _member_row(None, _parses()), *_PAPER_MEMBERS])


def _member_row(member: str | None, converted: Documents) -> list[str]:
    """None stands for the ensemble."""
    row = [member or "ensemble"]
    for parses in ({name: _amr(trace, member) for name, trace in _traces().items()}, converted):
        row += _macro(_report(parses), ["sentence"])
        row += _macro(_report(parses, Metric.SMATCH), ["smatch"])
    return row


def _amr(trace: Trace, member: str | None) -> Document:
    document = tokens_only(trace.document)
    for index, traced in enumerate(trace.sentences):
        if graph := traced.candidates.get(member or traced.chosen or ""):
            graph = name_variables(graph, index + 1)
            # These alignments count syntactic words, not the sentence's tokens.
            graph.nodes = {v: replace(node, tokens=()) for v, node in graph.nodes.items()}
            document.sentences[index].graph = graph
    return document
