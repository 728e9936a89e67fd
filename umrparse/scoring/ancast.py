"""AnCast and AnCast++: sentence graphs, the three document layers, and their sum."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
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
_SENTENCES_AT_ONCE = 1000  # Enough to fill the batches of the node matching.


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


def compare(pairs: Iterable[DocumentPair], mode: Mode = Mode.CORRECTED) -> Iterator[Comparison]:
    """Score each pair in turn, holding only a few documents at a time."""
    waiting, sentences = [], 0
    for pair in pairs:
        waiting.append(pair)
        sentences += len(pair.gold.sentences)
        if sentences >= _SENTENCES_AT_ONCE:
            yield from _compare_together(waiting, mode)
            waiting, sentences = [], 0
    yield from _compare_together(waiting, mode)


def score(predicted: Document, gold: Document, mode: Mode = Mode.CORRECTED) -> dict[str, Credit]:
    """The five scores of one document."""
    return next(compare([DocumentPair(gold.id or "document", predicted, gold)], mode)).credits


def _compare_together(pairs: Sequence[DocumentPair], mode: Mode) -> Iterator[Comparison]:
    graphs = [list(_graph_pairs(pair, mode)) for pair in pairs]
    mappings = iter(match_nodes([graph for document in graphs for graph in document], mode))
    for pair, document in zip(pairs, graphs, strict=True):
        yield _comparison(pair, document, list(islice(mappings, len(document))), mode)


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
    matches = [(ours, theirs, m) for (ours, theirs, _), m in zip(graphs, mappings, strict=True)]
    variables = [
        {ours.variables[i]: theirs.variables[j] for i, j in mapping.items()}
        for ours, theirs, mapping in matches
    ]
    components = {"sentence": _score_graphs(matches)}
    components.update(score_layers(pair.predicted, pair.gold, variables, mode).items())
    return Comparison(pair, components)


def _score_graphs(matches: list[tuple[LemmaGraph, LemmaGraph, dict[int, int]]]) -> Scored:
    def verdicts(side: int) -> Iterator[Verdict]:
        for index, (ours, theirs, mapping) in enumerate(matches):
            if side:
                ours, theirs, mapping = theirs, ours, {j: i for i, j in mapping.items()}
            credits = _triple_credits(ours, theirs, mapping)
            for (head, role, end), credit in zip(ours.triples, credits, strict=True):
                value = end if isinstance(end, str) else ours.variables[end]
                yield Verdict(index, ours.variables[head], role, value, credit)

    earned = sum(sum(_triple_credits(*match)) for match in matches)
    predicted = sum(len(ours.triples) for ours, _, _ in matches)
    gold = sum(len(theirs.triples) for _, theirs, _ in matches)
    return Scored(Credit(earned, predicted, earned, gold), verdicts)


def _triple_credits(
    ours: LemmaGraph, theirs: LemmaGraph, mapping: Mapping[int, int]
) -> list[float]:
    """A triple that the other side has too earns the mean name similarity of its ends."""
    likeness: dict[End, float] = {
        i: name_similarity(ours.lemmas[i], theirs.lemmas[j], ours.senses[i] == theirs.senses[j])
        for i, j in mapping.items()
    }
    return [
        (likeness[head] + likeness.get(end, 1.0)) / 2
        if (mapping.get(head), role, end if isinstance(end, str) else mapping.get(end))
        in theirs.triples
        else 0.0
        for head, role, end in ours.triples
    ]
