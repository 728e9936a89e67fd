"""The shipped pipeline's scores on UMR v1.0 English. The tables share one parse."""

from collections.abc import Callable, Iterable, Mapping
from functools import cache

from eval.baselines import with_trivial_layers
from eval.reproduce_corpus import gold_readings
from umrparse.convert.converter import Converter
from umrparse.discourse.events import EventTagger, WordTags
from umrparse.document import Document, Sentence
from umrparse.encoder.encoder import Encoder
from umrparse.pipeline import Pipeline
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
def _pipeline() -> Pipeline:
    return Pipeline()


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
        ("gold", "the gold's own", _golds()),
    ]
    columns = ("modal", "temporal", "coref")
    rows = [[*names, *_macro(_report(parses), columns)] for *names, parses in systems]
    return Table(["sentence graphs", "triples", *columns], rows)


def _graphs_only(gold: Document) -> Document:
    return Document([Sentence(sentence.tokens, sentence.graph) for sentence in gold.sentences])


def ensemble_members() -> Table:
    traced = (sentence for trace in _traces().values() for sentence in trace.sentences)
    members = dict.fromkeys(name for sentence in traced for name in sentence.candidates)
    rows = [_member_row(member) for member in (*members, None)]
    header = ["parser", "AMR: AnCast", "AMR: Smatch", "UMR: AnCast", "UMR: Smatch"]
    return Table(header, [*rows, *_PAPER_MEMBERS])


def _member_row(member: str | None) -> list[str]:
    """None stands for the ensemble."""
    row = [member or "ensemble"]
    for converter in (None, Converter()):
        parses = {name: _member_graphs(name, member, converter) for name in _traces()}
        row += _macro(_report(parses), ["sentence"])
        row += _macro(_report(parses, Metric.SMATCH), ["smatch"])
    return row


def _member_graphs(name: str, member: str | None, converter: Converter | None) -> Document:
    """Over the syntactic words, since those are what the members' alignments count."""
    sentences = []
    for index, traced in enumerate(_traces()[name].sentences):
        graph = traced.candidates.get(member or traced.chosen or "")
        if graph and converter:
            graph = converter.convert(graph, traced.words, _tags()[name][index].aspects).graph
        sentences.append(Sentence(traced.words, graph and name_variables(graph, index + 1)))
    return Document(sentences)


@cache
def _tags() -> dict[str, list[WordTags]]:
    """The aspects that the pipeline gives its converter, which a trace does not keep."""
    encoder, tagger = Encoder(), EventTagger()
    return {
        name: tagger.tag(encoder.encode([[w.text for w in s.words] for s in trace.sentences]))
        for name, trace in _traces().items()
    }
