"""Builds a connected graph from whatever sequence of symbols a model wrote."""

import re
from collections import deque
from collections.abc import Iterable
from enum import Enum, auto
from typing import NamedTuple

import networkx as nx

from umrparse.formats.inversion import written_edge
from umrparse.formats.symbols import one_line, safe_concept, safe_string
from umrparse.graph import Attribute, Edge, Graph, Node
from umrparse.limits import MAX_GRAPH_DEPTH

BARE_CONSTANT = re.compile(r"[-+]|[-+]?[0-9]+(?:\.[0-9]+)?|imperative|interrogative|expressive")
_ROLE = re.compile(r"(?!instance(?:-of)*$)[A-Za-z][A-Za-z0-9-]*")


class Kind(Enum):
    OPEN = auto()
    CLOSE = auto()
    ROLE = auto()
    LABEL = auto()
    WORD = auto()
    STRING = auto()


class Symbol(NamedTuple):
    """A label names a node, before its concept or in place of it. A role has no colon."""

    kind: Kind
    text: str = ""


def plain_symbol(text: str) -> Symbol:
    """A bracket, role or word, which every model spells alike."""
    if text in ("(", ")"):
        return Symbol(Kind.OPEN if text == "(" else Kind.CLOSE)
    return Symbol(Kind.ROLE, text[1:]) if text.startswith(":") else Symbol(Kind.WORD, text)


class _Builder:
    def __init__(self, symbols: Iterable[Symbol]) -> None:
        self.waiting = deque(symbols)
        kinds = [symbol.kind for symbol in self.waiting]
        self.spare_brackets = kinds.count(Kind.CLOSE) - kinds.count(Kind.OPEN)
        self.concepts: dict[str, str] = {}
        self.variables: dict[str, str] = {}
        self.open_nodes: list[str] = []
        self.depth = 0
        # Parent, role, and the child's variable or, as it may be defined later, its label.
        self.branches: list[tuple[str, str, str | Symbol]] = []
        self.attributes: list[Attribute] = []

    def next_is(self, *kinds: Kind) -> bool:
        return bool(self.waiting) and self.waiting[0].kind in kinds

    def take(self, *kinds: Kind) -> str:
        return self.waiting.popleft().text if self.next_is(*kinds) else ""

    def read(self) -> None:
        """One value, with its role if it has one."""
        role = self.take(Kind.ROLE)
        if not (self.open_nodes and _ROLE.fullmatch(role)):
            role = ""
        if not self.waiting or self.next_is(Kind.ROLE):
            return
        symbol = self.waiting.popleft()
        if symbol.kind is Kind.CLOSE:
            # The top stays open, so that one bracket too many does not cut off the rest.
            del self.open_nodes[max(1, len(self.open_nodes) - 1) :]
        elif symbol.kind is Kind.OPEN:
            self.define(role, self.take(Kind.LABEL))
        elif symbol.kind is Kind.LABEL and self.next_is(Kind.WORD):
            self.define_unbracketed(role, symbol.text)
        elif symbol.kind is Kind.LABEL and role:
            self.branches.append((self.open_nodes[-1], role, symbol))
        elif role and (value := one_line(symbol.text.replace('"', ""))):
            quoted = symbol.kind is Kind.STRING or not BARE_CONSTANT.fullmatch(value)
            self.attributes.append(Attribute(self.open_nodes[-1], role, safe_string(value), quoted))

    def define(self, role: str, label: str) -> None:
        """A label that is defined again makes a new node, and goes on naming the first."""
        variable = f"x{len(self.concepts)}"
        self.concepts[variable] = self.take(Kind.WORD, Kind.STRING)
        self.variables.setdefault(label, variable)
        if role:
            self.branches.append((self.open_nodes[-1], role, variable))
        self.open_nodes.append(variable)
        self.depth = max(self.depth, len(self.open_nodes))

    def define_unbracketed(self, role: str, label: str) -> None:
        """The node takes the roles that follow only if a bracket is left over to close it."""
        self.define(role, label)
        if self.spare_brackets <= 0 and len(self.open_nodes) > 1:
            self.open_nodes.pop()
        self.spare_brackets -= 1

    def graph(self) -> Graph:
        edges = []
        for parent, role, child in self.branches:
            variable = self.variables.get(child.text) if isinstance(child, Symbol) else child
            if variable and variable != parent:
                edges.append(_edge(parent, role, variable))
        nodes = {variable: Node(safe_concept(text)) for variable, text in self.concepts.items()}
        return Graph("x0", nodes, list(dict.fromkeys(edges)), list(dict.fromkeys(self.attributes)))


def _edge(parent: str, role: str, child: str) -> Edge:
    """A model that stutters `-of` still means one inversion."""
    edge = written_edge(parent, role, child)
    stutters = written_edge(parent, edge.role, child).inverted
    return _edge(parent, edge.role, child) if stutters else edge


def _connected(graph: Graph) -> Graph:
    """Joins separate parts, each by its first node, under a new `and`."""
    links: nx.Graph[str] = nx.Graph()
    links.add_nodes_from(graph.nodes)
    links.add_edges_from((edge.source, edge.target) for edge in graph.edges)
    rank = {variable: index for index, variable in enumerate(graph.nodes)}
    tops = [min(part, key=rank.__getitem__) for part in nx.connected_components(links)]
    if len(tops) == 1:
        return graph
    root = f"x{len(graph.nodes)}"
    operands = [Edge(root, f"op{number}", top) for number, top in enumerate(tops, 1)]
    return Graph(root, {root: Node("and")} | graph.nodes, operands + graph.edges, graph.attributes)


def build_graph(symbols: Iterable[Symbol]) -> Graph | None:
    """None if the symbols hold no concept, or nest as only a model caught in a loop does."""
    builder = _Builder(symbols)
    while builder.waiting:
        builder.read()
    if not any(builder.concepts.values()) or builder.depth >= MAX_GRAPH_DEPTH:
        return None
    return _connected(builder.graph())
