"""A sentence graph as AnCast sees it: lower-case lemmas and senses, joined by triples."""

import re
from functools import lru_cache

from umrparse.graph import Graph

# A node is its index. A constant is its text.
End = int | str
Triple = tuple[int, str, End]

_SENSE = re.compile(r"-([0-9]{2})")
_OTHER_SENSE = 0.9


@lru_cache(maxsize=20_000)
def _lemma_and_sense(concept: str) -> tuple[str, int]:
    found = _SENSE.search(concept)
    return (concept[: found.start()].lower(), int(found[1])) if found else (concept.lower(), 0)


def name_similarity(ours: str, theirs: str, same_sense: bool) -> float:
    """The share of the longer name that the shorter one covers, if it is part of it."""
    if ours == theirs:
        share = 1.0
    elif ours in theirs:
        share = len(ours) / len(theirs)
    elif theirs in ours:
        share = len(theirs) / len(ours)
    else:
        return 0.0
    return share if same_sense else share * _OTHER_SENSE


class LemmaGraph:
    """Nodes are numbered in the graph's order. A missing graph has no nodes.

    For each node, `names` has the lemma followed by the `:op` constants, `constants` the other
    constants by role, and `roles` the roles it takes part in, with incoming ones inverted.
    `arcs` lead from predicate to argument.
    """

    def __init__(self, graph: Graph | None) -> None:
        nodes = graph.nodes if graph else {}
        self.variables = list(nodes)
        parts = [_lemma_and_sense(node.concept) for node in nodes.values()]
        self.lemmas = [lemma for lemma, _ in parts]
        self.senses = [sense for _, sense in parts]
        self.names = list(self.lemmas)
        self.constants: dict[int, dict[str, str]] = {}
        self.roles: list[tuple[int, str]] = []
        self.arcs: list[tuple[int, int]] = []
        self.triples: dict[Triple, None] = {}
        if graph:
            index = {variable: i for i, variable in enumerate(nodes)}
            self._add_edges(graph, index)
            self._add_attributes(graph, index)

    def __len__(self) -> int:
        return len(self.variables)

    def _add_edges(self, graph: Graph, index: dict[str, int]) -> None:
        for edge in graph.edges:
            source, role, target = index[edge.source], edge.role, index[edge.target]
            if role.endswith("-of"):  # Such as :consist-of, which AnCast takes for an inverse.
                source, role, target = target, role[:-3], source
            self.roles += (source, role), (target, role + "-of")
            self.arcs.append((target, source) if role == "mod" else (source, target))
            self.triples[source, role.lower(), target] = None

    def _add_attributes(self, graph: Graph, index: dict[str, int]) -> None:
        operands: dict[int, dict[str, str]] = {}
        for attribute in graph.attributes:
            node = index[attribute.source]
            role, value = attribute.role.lower(), attribute.value.lower()
            self.roles.append((node, attribute.role))
            self.triples[node, role, value] = None
            if role.startswith("op"):
                operands.setdefault(node, {})[role] = value
            elif role != "mod":  # AnCast reverses :mod, so the constant is not the node's own.
                self.constants.setdefault(node, {})[role] = value
        for node, values in operands.items():
            self.names[node] += "".join(values.values())
