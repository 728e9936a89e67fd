"""AnCast and AnCast++: sentence graphs, the three document layers, and their sum."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice

from umrparse.document import Document
from umrparse.errors import InputError
from umrparse.graph import Graph
from umrparse.limits import MAX_GRAPH_NODES
from umrparse.scoring.counts import Credit
from umrparse.scoring.document_layers import Scored, Verdict, score_layers
from umrparse.scoring.lemma_graph import End, LemmaGraph, name_similarity
from umrparse.scoring.modes import Mode
from umrparse.scoring.node_matching import GraphPair, match_nodes
from umrparse.scoring.pairing import DocumentPair

COMPONENTS = ("sentence", "modal", "temporal", "coref")
# Matching weighs every node against every other, which is slow long before the reader's limit.
MAX_MATCHED_NODES = MAX_GRAPH_NODES // 5


@dataclass(frozen=True, slots=True)
class Comparison:
    """A predicted document against its gold. `components` has an entry for each of `COMPONENTS`."""

    pair: DocumentPair
    components: dict[str, Scored]

    @property
    def credits(self) -> dict[str, Credit]:
        """The five scores. The comprehensive one pools the other four, with no fixed weights."""
        credits = {name: self.components[name].credit for name in COMPONENTS}
        return credits | {"comprehensive": sum(credits.values(), Credit())}


def compare(pairs: Sequence[DocumentPair], mode: Mode = Mode.CORRECTED) -> list[Comparison]:
    """Score each pair. One call for many documents is faster than a call for each."""
    graphs = [list(_graph_pairs(pair, mode)) for pair in pairs]
    mappings = iter(match_nodes([graph for document in graphs for graph in document], mode))
    return [
        _comparison(pair, document, list(islice(mappings, len(document))), mode)
        for pair, document in zip(pairs, graphs, strict=True)
    ]


def score(predicted: Document, gold: Document, mode: Mode = Mode.CORRECTED) -> dict[str, Credit]:
    """The five scores of one document."""
    return compare([DocumentPair(gold.id or "document", predicted, gold)], mode)[0].credits


def _graph_pairs(pair: DocumentPair, mode: Mode) -> Iterator[GraphPair]:
    # `ancast` looks for anchors in all that precedes the predicted graph, comments included.
    headings = pair.headings if mode is Mode.COMPATIBLE else ()
    for index, (ours, theirs) in enumerate(pair.sentences()):
        text = headings[index] if headings else " ".join(theirs.words or ours.words)
        place = f"{pair.name}, sentence {index + 1}"
        yield GraphPair(_lemmas(ours.graph, place), _lemmas(theirs.graph, place), text.lower())


def _lemmas(graph: Graph | None, place: str) -> LemmaGraph:
    if graph and len(graph.nodes) > MAX_MATCHED_NODES:
        raise InputError(f"AnCast takes graphs of at most {MAX_MATCHED_NODES} nodes", place)
    return LemmaGraph(graph)


def _comparison(
    pair: DocumentPair, graphs: list[GraphPair], mappings: list[dict[int, int]], mode: Mode
) -> Comparison:
    predicted: list[Verdict] = []
    gold: list[Verdict] = []
    variables = []
    for index, ((ours, theirs, _), mapping) in enumerate(zip(graphs, mappings, strict=True)):
        predicted += _verdicts(index, ours, theirs, mapping)
        gold += _verdicts(index, theirs, ours, {j: i for i, j in mapping.items()})
        variables.append({ours.variables[i]: theirs.variables[j] for i, j in mapping.items()})
    earned = [sum(verdict.credit for verdict in side) for side in (predicted, gold)]
    credit = Credit(earned[0], len(predicted), earned[1], len(gold))
    components = {"sentence": Scored(credit, predicted, gold)}
    components.update(score_layers(pair.predicted, pair.gold, variables, mode).items())
    return Comparison(pair, components)


def _verdicts(
    sentence: int, ours: LemmaGraph, theirs: LemmaGraph, mapping: Mapping[int, int]
) -> Iterator[Verdict]:
    """A triple that the other side has too earns the mean name similarity of its ends."""
    likeness: dict[End, float] = {
        i: name_similarity(ours.lemmas[i], theirs.lemmas[j], ours.senses[i] == theirs.senses[j])
        for i, j in mapping.items()
    }
    for head, role, end in ours.triples:
        if isinstance(end, str):
            name, found = end, (mapping.get(head), role, end) in theirs.triples
        else:
            name = ours.variables[end]
            found = (mapping.get(head), role, mapping.get(end)) in theirs.triples
        credit = (likeness[head] + likeness.get(end, 1.0)) / 2 if found else 0.0
        yield Verdict(sentence, ours.variables[head], role, name, credit)
