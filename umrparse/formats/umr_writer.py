"""Writes UMR files that meet the specification and that the field's tools import."""

from collections.abc import Mapping
from dataclasses import replace

from umrparse.document import AUTHOR, LAYERS, ROOT, Document, Relation, Sentence
from umrparse.formats._alignments import longest_run, write_ranges
from umrparse.formats._blocks import HEADERS, Part
from umrparse.formats._heading import EMPTY_CONCEPT, write_heading
from umrparse.formats._layout import lay_out
from umrparse.formats.inversion import written_edge
from umrparse.formats.penman_text import encode_graph
from umrparse.formats.symbols import is_atom, symbol
from umrparse.graph import Attribute, Graph, Node
from umrparse.variables import VariableNamer, block_variable, is_standard

SUPPORT_FALLBACK = "attached-to-root"
_MODAL_ROOT = Relation(ROOT, "modal", AUTHOR)


def _standard_names(graph: Graph, number: int) -> dict[str, str]:
    """Each variable's name in the file, which is its own wherever that is legal."""
    kept = {variable for variable in graph.nodes if is_standard(variable, number)}
    namer = VariableNamer(number, kept)
    return {v: v if v in kept else namer.name(node.concept) for v, node in graph.nodes.items()}


def _legal_constants(graph: Graph, number: int) -> Graph:
    legal = Graph(graph.root, dict(graph.nodes), list(graph.edges))
    namer = VariableNamer(number, graph.nodes)
    for attribute in graph.attributes:
        source, role = attribute.source, symbol(attribute.role)
        if role.endswith("-of"):
            # A constant cannot be the source of a role, and `ancast` crashes on one.
            holder = namer.name("string-entity")
            legal.nodes[holder] = Node("string-entity")
            legal.edges.append(written_edge(source, role, holder))
            source, role = holder, "value"
        quoted = attribute.quoted or not is_atom(attribute.value)
        legal.attributes.append(Attribute(source, role, attribute.value, quoted))
    return legal


def _legal_node(node: Node, token_count: int) -> Node:
    return Node(symbol(node.concept), tuple(t for t in node.tokens if 0 <= t < token_count))


def _legal_sentence(sentence: Sentence, number: int, names: Mapping[str, str]) -> Sentence:
    if sentence.graph is None:
        return sentence
    graph = _legal_constants(sentence.graph.renamed(names), number)
    branches = lay_out(graph)
    # The alignment lines follow the order in which the nodes are defined.
    graph.nodes = {v: _legal_node(graph.nodes[v], len(sentence.tokens)) for v in branches}
    marks = [SUPPORT_FALLBACK] if sum(map(len, branches.values())) > len(graph.edges) else []
    return replace(sentence, graph=graph, fallbacks=sentence.fallbacks + marks)


def _graph_blocks(graph: Graph | None, number: int) -> list[str]:
    # An empty block would make UMR-Writer shift every later graph up a sentence.
    graph = graph or Graph(f"s{number}u", {f"s{number}u": Node(EMPTY_CONCEPT)})
    ranges = (f"{v}: {write_ranges(longest_run(node.tokens))}" for v, node in graph.nodes.items())
    return [HEADERS[Part.GRAPH], encode_graph(graph), "", HEADERS[Part.ALIGNMENT], *ranges]


def _triple(relation: Relation, names: Mapping[str, str]) -> str:
    first, second = (symbol(names.get(end, end)) for end in (relation.first, relation.second))
    return f"({first} :{symbol(relation.label)} {second})"


def _document_block(sentence: Sentence, number: int, names: Mapping[str, str]) -> str:
    parts = [f"{block_variable(number)} / sentence"]
    for layer in LAYERS:
        if relations := sorted(sentence.layer(layer), key=lambda r: r != _MODAL_ROOT):
            triples = "\n            ".join(_triple(relation, names) for relation in relations)
            parts.append(f":{layer} ({triples})")
    return "(" + "\n    ".join(parts) + ")"


def write_umr(document: Document) -> str:
    """The text of a `.umr` file. The document itself is left as it is."""
    own_names = [
        _standard_names(sentence.graph, number) if sentence.graph else {}
        for number, sentence in enumerate(document.sentences, 1)
    ]
    # A triple's end means the latest node of that name so far, or else the first one to come.
    names = {old: new for own in reversed(own_names) for old, new in own.items()}
    lines = []
    for number, (given, own) in enumerate(zip(document.sentences, own_names, strict=True), 1):
        names.update(own)
        sentence = _legal_sentence(given, number, own)
        lines += [*write_heading(document, sentence, number), ""]
        lines += [*_graph_blocks(sentence.graph, number), ""]
        lines += [HEADERS[Part.TRIPLES], _document_block(sentence, number, names), "", ""]
    return "".join(f"{line}\n" for line in lines)
