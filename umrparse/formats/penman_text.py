"""One graph to and from PENMAN notation."""

from collections import defaultdict

import penman
from penman.types import BasicTriple

from umrparse.errors import InputError
from umrparse.formats._graph_parser import parse_graph
from umrparse.formats._layout import lay_out
from umrparse.formats._scanning import with_line_feeds
from umrparse.formats.symbols import is_symbol, safe_string, symbol
from umrparse.graph import Attribute, Graph, Node

_INDENT = "    "


def decode_graph(text: str, line: int = 1) -> Graph:
    """Read one graph, with any `~e.N` token alignments.

    Any fault raises `InputError`, with lines counted from `line`.

    >>> decode_graph("(s / sleep-01~e.1 :ARG0 (c / cat))").nodes["s"]
    Node(concept='sleep-01', tokens=(1,))
    """
    parsed = parse_graph(with_line_feeds(text), line)
    for repair in parsed.repairs:
        raise InputError(repair.fault, line=repair.line)
    return parsed.graph


def _concept(node: Node) -> str:
    """Some AMR corpora quote their odd concepts."""
    quoted = node.concept.startswith('"') and node.concept == f'"{safe_string(node.concept[1:-1])}"'
    return node.concept if quoted else symbol(node.concept)


def _constant(attribute: Attribute, graph: Graph) -> str:
    value = attribute.value
    bare = not attribute.quoted and is_symbol(value) and value not in graph.nodes
    return value if bare and not value.startswith("“") else f'"{safe_string(value)}"'


class _Encoder:
    def __init__(self, graph: Graph, alignments: bool) -> None:
        self.graph, self.alignments = graph, alignments
        self.branches = lay_out(graph)
        self.attributes: dict[str, list[Attribute]] = defaultdict(list)
        for attribute in graph.attributes:
            self.attributes[attribute.source].append(attribute)

    def marker(self, tokens: tuple[int, ...]) -> str:
        return "~e." + ",".join(map(str, tokens)) if tokens and self.alignments else ""

    def attribute(self, attribute: Attribute) -> str:
        value = _constant(attribute, self.graph)
        return f":{symbol(attribute.role)} {value}{self.marker(attribute.tokens)}"

    def node(self, variable: str, depth: int) -> str:
        """Recurses no deeper than the layout, which is within the depth limit."""
        node, attributes = self.graph.nodes[variable], self.attributes[variable]
        parts = [f"{variable} / {_concept(node)}{self.marker(node.tokens)}"]
        parts += [self.attribute(a) for a in attributes if a.role == "wiki"]
        for role, child, defines in self.branches[variable]:
            parts.append(f":{symbol(role)} {self.node(child, depth + 1) if defines else child}")
        parts += [self.attribute(a) for a in attributes if a.role != "wiki"]
        inline = node.concept == "name" and not self.branches[variable]
        separator = " " if inline else "\n" + _INDENT * depth
        return f"({separator.join(parts)})"


def encode_graph(graph: Graph, *, alignments: bool = False) -> str:
    """Indented PENMAN text, with `~e.N` markers if `alignments` is set.

    Each variable is defined before it is used, and cycles pass only through `:quote` and
    `:modal-predicate`. Within those rules, edges keep their order and `Edge.inverted`.

    >>> print(encode_graph(decode_graph("(c / cat :ARG0-of (s / sleep-01))")))
    (c / cat
        :ARG0-of (s / sleep-01))
    """
    return _Encoder(graph, alignments).node(graph.root, 1)


def to_penman(graph: Graph) -> penman.Graph:
    """The same triples as a graph of the `penman` library."""
    triples: list[BasicTriple] = [
        (variable, ":instance", _concept(node)) for variable, node in graph.nodes.items()
    ]
    triples += [(edge.source, f":{symbol(edge.role)}", edge.target) for edge in graph.edges]
    triples += [(a.source, f":{symbol(a.role)}", _constant(a, graph)) for a in graph.attributes]
    return penman.Graph(triples, top=graph.root)
