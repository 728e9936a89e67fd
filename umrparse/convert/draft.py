"""The graph while rules rewrite it: a private copy, indexed so that each change is cheap."""

import itertools
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from umrparse.convert.grammar import Grammar
from umrparse.document import Token
from umrparse.graph import Attribute, Edge, Graph, Node

COORDINATORS = frozenset({"and", "or", "multi-sentence", "umr-choice"})


class Constant(NamedTuple):
    value: str
    quoted: bool = False
    tokens: tuple[int, ...] = ()


class Vertex:
    """A node. `word` heads its `tokens`; `out` and `into` are ordered sets of links."""

    __slots__ = (
        "aspect",
        "concept",
        "into",
        "modal",
        "out",
        "tokens",
        "values",
        "variable",
        "word",
    )

    def __init__(self, variable: str, concept: str) -> None:
        self.variable, self.concept = variable, concept
        self.tokens: tuple[int, ...] = ()
        self.word: int | None = None
        self.out: dict[Link, None] = {}
        self.into: dict[Link, None] = {}
        self.values: dict[str, list[Constant]] = {}
        self.aspect = self.modal = ""

    @property
    def is_frame(self) -> bool:
        return self.concept[-3:-2] == "-" and self.concept[-2:].isdigit()

    @property
    def is_abstract(self) -> bool:
        return self.concept.endswith(("-91", "-92"))

    @property
    def is_modifier(self) -> bool:
        """Whether it is only written under its own arguments, as a relative clause is."""
        return any(link.inverted for link in self.out) and all(up.inverted for up in self.into)

    def link(self, role: str) -> "Link | None":
        for link in self.out:
            if link.role == role:
                return link
        return None

    def operands(self) -> "list[Vertex]":
        """What a coordinator joins, or else the node itself."""
        if self.concept not in COORDINATORS:
            return [self]
        return [link.target for link in self.out if link.role.startswith("op")]

    def set_value(self, role: str, value: str, quoted: bool = False) -> None:
        """Give `role` a constant, unless it has one."""
        self.values.setdefault(role, [Constant(value, quoted)])


@dataclass(slots=True, eq=False)
class Link:
    """An `Edge` that can be changed."""

    source: Vertex
    role: str
    target: Vertex
    inverted: bool = False


class Draft:
    """A graph, its sentence, and the names of the rules that have fired."""

    def __init__(self, graph: Graph, words: Sequence[Token]) -> None:
        self.grammar = Grammar(words)
        self.fired: list[str] = []
        self._fresh = (v for n in itertools.count(1) if (v := f"u{n}") not in graph.nodes)
        known = {variable: Vertex(variable, node.concept) for variable, node in graph.nodes.items()}
        self.vertices = dict.fromkeys(known.values())
        for variable, node in graph.nodes.items():
            self.align(known[variable], node.tokens)
        for edge in graph.edges:
            if edge.source in known and edge.target in known:
                self.connect(known[edge.source], edge.role, known[edge.target], edge.inverted)
        for attribute in graph.attributes:
            if attribute.source in known:
                tokens = self.grammar.span(attribute.tokens)
                constant = Constant(attribute.value, attribute.quoted, tokens)
                known[attribute.source].values.setdefault(attribute.role, []).append(constant)
        self.root = (
            known.get(graph.root) or next(iter(self.vertices), None) or self.add("amr-empty")
        )

    def graph(self) -> Graph:
        graph = Graph(self.root.variable, {})
        for vertex in self.vertices:
            variable = vertex.variable
            graph.nodes[variable] = Node(vertex.concept, vertex.tokens)
            for link in vertex.out:
                graph.edges.append(Edge(variable, link.role, link.target.variable, link.inverted))
            for role, constants in vertex.values.items():
                for constant in constants:
                    graph.attributes.append(Attribute(variable, role, *constant))
        return graph

    def note(self, rule: str, concept: str) -> None:
        self.fired.append(f"{rule}: {concept}")

    def align(self, vertex: Vertex, tokens: Sequence[int]) -> None:
        vertex.tokens = self.grammar.span(tokens)
        vertex.word = self.grammar.head_word(vertex.tokens)

    def evoked_by(self, vertex: Vertex, stems: tuple[str, ...]) -> bool:
        return self.grammar.lemma(vertex.word).startswith(stems)

    def add(self, concept: str, word: int | None = None) -> Vertex:
        vertex = Vertex(next(self._fresh), concept)
        if word is not None:
            vertex.tokens, vertex.word = (word,), word
        self.vertices[vertex] = None
        return vertex

    def remove(self, vertex: Vertex) -> None:
        for link in [*vertex.out, *vertex.into]:
            self.disconnect(link)
        del self.vertices[vertex]

    def connect(self, source: Vertex, role: str, target: Vertex, inverted: bool = False) -> None:
        """Add a link. One from a node to itself says nothing, and is left out."""
        if source is not target:
            link = Link(source, role, target, inverted)
            source.out[link] = target.into[link] = None

    def disconnect(self, link: Link) -> None:
        del link.source.out[link], link.target.into[link]

    def turn(self, link: Link, role: str) -> None:
        """Make `link` run the other way as `role`, written where it was."""
        self.disconnect(link)
        self.connect(link.target, role, link.source, not link.inverted)

    def move_source(self, link: Link, source: Vertex) -> None:
        self.disconnect(link)
        self.connect(source, link.role, link.target, link.inverted)

    def take_place(self, old: Vertex, new: Vertex, chosen: Callable[[Link], bool]) -> None:
        """Give `new` the `chosen` links that lead into `old`, and the root if `old` has it."""
        for link in list(filter(chosen, old.into)):
            if link.source is new:
                self.disconnect(link)
            else:
                del old.into[link]
                link.target, new.into[link] = new, None
        if self.root is old:
            self.root = new

    def merge(self, old: Vertex, new: Vertex) -> None:
        """Remove `old`, leaving all its links and constants to `new`."""
        self.take_place(old, new, lambda link: True)
        for link in list(old.out):
            self.move_source(link, new)
        for role, constants in old.values.items():
            new.values.setdefault(role, []).extend(constants)
        new.modal = new.modal or old.modal
        self.remove(old)
