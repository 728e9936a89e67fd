"""Seeded damage to gold documents, which stands in for a parser when scorers are compared."""

import random
from collections.abc import Sequence
from dataclasses import replace

from umrparse.document import KEYWORDS, Document, Relation, Sentence
from umrparse.graph import Edge, Graph
from umrparse.scoring.protocol import with_variables
from umrparse.variables import VariableNamer

_ROLES = ["ARG0", "ARG1", "ARG2", "mod", "temporal", "op1"]
_TEMPORAL = ["before", "after", "overlap", "contained", "contains", "depends-on"]
_MODAL = ["full-affirmative", "partial-affirmative", "full-negative"]
_COREF = ["same-entity", "same-event", "subset-of"]


def perturbed(gold: Document, seed: int, rate: float = 0.25) -> Document:
    """A copy in which each node, edge, attribute and triple has changed with chance `rate`.

    Variables are named after the new concepts, as a parser would name them.
    """
    damage = _Damage(random.Random(seed), rate)
    sentences, recent = [], list[str]()
    for sentence in gold.sentences:
        graph = damage.graph(sentence.graph) if sentence.graph else None
        recent = [*recent[-20:], *(graph.nodes if graph else ())]
        temporal = damage.triples(sentence.temporal, _TEMPORAL, recent)
        modal = damage.triples(sentence.modal, _MODAL, recent)
        coref = damage.triples(sentence.coref, _COREF, recent)
        sentences.append(Sentence(sentence.tokens, graph, temporal, modal, coref))
    return _named_from(Document(sentences), 1)


def repeated(document: Document, times: int) -> Document:
    """One long document, whose copies share only the keywords, such as the document's time."""
    length = len(document.sentences)
    copies = (_named_from(document, 1 + copy * length) for copy in range(times))
    return Document([sentence for copy in copies for sentence in copy.sentences])


def _named_from(document: Document, first_number: int) -> Document:
    names = {}
    for number, sentence in enumerate(document.sentences, first_number):
        namer, nodes = VariableNamer(number), sentence.graph.nodes if sentence.graph else {}
        names.update({variable: namer.name(node.concept) for variable, node in nodes.items()})
    return with_variables(document, names)


class _Damage:
    def __init__(self, generator: random.Random, rate: float) -> None:
        self._generator, self._rate = generator, rate
        self._choose = generator.choice

    def _strikes(self) -> bool:
        return self._generator.random() < self._rate

    def graph(self, graph: Graph) -> Graph:
        concepts = [node.concept for node in graph.nodes.values()]
        nodes = {
            variable: replace(node, concept=self._concept(node.concept, concepts))
            for variable, node in graph.nodes.items()
        }
        places = {variable: place for place, variable in enumerate(nodes)}
        edges = [self._edge(edge, places) if self._strikes() else edge for edge in graph.edges]
        attributes = [attribute for attribute in graph.attributes if not self._strikes()]
        return Graph(graph.root, nodes, list(dict.fromkeys(edges)), attributes)

    def triples(
        self, triples: list[Relation], labels: Sequence[str], ends: Sequence[str]
    ) -> list[Relation]:
        damaged = []
        for triple in triples:
            first, label, second = triple.first, triple.label, triple.second
            changes = [
                [],
                [Relation(first, self._choose(labels), second)],
                [triple if first in KEYWORDS else Relation(second, label, first)],
                [triple, Relation(self._choose(ends), label, second)],
            ]
            damaged += self._choose(changes) if self._strikes() else [triple]
        return [triple for triple in damaged if triple.first != triple.second]

    def _concept(self, concept: str, others: list[str]) -> str:
        stem = concept.partition("-")[0] or concept
        changes = [self._choose(others), f"{stem}-07", f"{stem}s", "thing"]
        return self._choose(changes) if self._strikes() else concept

    def _edge(self, edge: Edge, places: dict[str, int]) -> Edge:
        """Another role, or an earlier node as the source, which keeps the graph connected."""
        earlier = list(places)[: places[edge.target]]
        if earlier and not edge.inverted and self._choose([True, False]):
            return replace(edge, source=self._choose(earlier))
        return replace(edge, role=self._choose(_ROLES))
