"""One graph to and from PENMAN notation."""

import penman
from penman.models.amr import model as amr_model
from penman.types import Node as TreeNode

from umrparse.graph import Attribute, Edge, Graph, Node


def _unaligned(text: str) -> tuple[str, tuple[int, ...]]:
    """Split `want-01~e.2,3` into the symbol and its token indices."""
    symbol, marker, indices = text.rpartition("~")
    if not marker or text.endswith('"'):
        return text, ()
    return symbol, tuple(int(index) for index in indices.lstrip("e.").split(","))


def _add_branches(graph: Graph, tree_node: TreeNode) -> None:
    variable, branches = tree_node
    for written_role, value in branches:
        if written_role == "/" or value is None:
            continue
        role = _unaligned(written_role)[0]
        target, tokens = (value[0], ()) if isinstance(value, tuple) else _unaligned(value)
        if target not in graph.nodes:
            quoted = target.startswith('"')
            constant = target[1:-1] if quoted else target
            graph.attributes.append(Attribute(variable, role[1:], constant, quoted, tokens))
        elif amr_model.is_role_inverted(role):
            graph.edges.append(Edge(target, role[1:-3], variable, inverted=True))
        else:
            graph.edges.append(Edge(variable, role[1:], target))
        if isinstance(value, tuple):
            _add_branches(graph, value)


def decode_graph(text: str) -> Graph:
    """Read one graph, with any `~e.N` token alignments."""
    tree = penman.parse(text)
    nodes = {
        variable: Node(*_unaligned(dict(branches).get("/") or "thing"))
        for variable, branches in tree.nodes()
    }
    graph = Graph(tree.node[0], nodes)
    _add_branches(graph, tree.node)
    return graph
