"""Decides under which node each edge of a graph is written."""

from collections import deque
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from umrparse.graph import Edge, Graph
from umrparse.limits import MAX_GRAPH_DEPTH

CYCLE_ROLES = frozenset({"quote", "modal-predicate"})
SUPPORT_ROLE = "other-role"


class Branch(NamedTuple):
    """An edge as written. Where it `defines` its child, the child's own branches follow."""

    role: str
    child: str
    defines: bool


def written_ends(edge: Edge) -> tuple[str, str]:
    """The node that an edge is written under, and the other one."""
    return (edge.target, edge.source) if edge.inverted else (edge.source, edge.target)


def _incident(graph: Graph) -> dict[str, list[tuple[int, str]]]:
    """For each node, the index and the far end of each edge that touches it."""
    incident: dict[str, list[tuple[int, str]]] = {variable: [] for variable in graph.nodes}
    for index, edge in enumerate(graph.edges):
        incident[edge.source].append((index, edge.target))
        incident[edge.target].append((index, edge.source))
    return incident


def _shallowest_tree(graph: Graph) -> tuple[set[int], list[Edge]]:
    """The indices of a breadth-first tree's edges, and the supports that must be added to the
    graph's edges for that tree to reach every node within the depth limit."""
    incident = _incident(graph)
    depths = {graph.root: 1}
    tree: set[int] = set()
    supports: list[Edge] = []
    beyond: list[str] = list(reversed(graph.nodes))
    queue = deque([graph.root])
    while len(depths) < len(graph.nodes):
        if not queue:
            if (start := beyond.pop()) in depths:
                continue
            tree.add(len(graph.edges) + len(supports))
            supports.append(Edge(graph.root, SUPPORT_ROLE, start))
            depths[start] = 2
            queue.append(start)
        variable = queue.popleft()
        for index, other in incident[variable]:
            if other in depths:
                continue
            if depths[variable] == MAX_GRAPH_DEPTH:
                beyond.append(other)
            else:
                depths[other] = depths[variable] + 1
                tree.add(index)
                queue.append(other)
    return tree, supports


def _reaching_edges(graph: Graph) -> list[Edge]:
    """The edges, turned only where a node could not otherwise be reached from the root."""
    edges, incident = list(graph.edges), _incident(graph)
    reached, pending = {graph.root}, [graph.root]
    opposed: deque[tuple[int, str]] = deque()
    while pending or opposed:
        if not pending:
            index, other = opposed.popleft()
            if other not in reached:
                edges[index] = replace(edges[index], inverted=not edges[index].inverted)
                reached.add(other)
                pending.append(other)
            continue
        for index, other in incident[pending.pop()]:
            if other in reached:
                continue
            if written_ends(edges[index])[0] == other:
                opposed.append((index, other))
            else:
                reached.add(other)
                pending.append(other)
    return edges


def _walk(graph: Graph, tree: set[int] | None) -> dict[str, list[Branch]] | None:
    """A depth-first layout, or None if it gets too deep.

    Only the edges of `tree` define nodes; without one, a node is defined where it first occurs.
    A reference points to a node that is already closed, which rules out cycles.
    """
    waiting: dict[str, deque[int]] = {variable: deque() for variable in graph.nodes}
    for index, edge in enumerate(graph.edges):
        waiting[written_ends(edge)[0]].append(index)
    branches: dict[str, list[Branch]] = {graph.root: []}
    path, closed = [graph.root], set()
    while path:
        parent = path[-1]
        if not waiting[parent]:
            closed.add(path.pop())
            continue
        index = waiting[parent].popleft()
        edge = graph.edges[index]
        forward = edge.source == parent
        child, role = (edge.target, edge.role) if forward else (edge.source, f"{edge.role}-of")
        defines = child not in branches and (tree is None or index in tree)
        refers = child in closed or child == parent or (child in branches and role in CYCLE_ROLES)
        if not defines and not refers:
            waiting[child].append(index)
            continue
        branches[parent].append(Branch(role, child, defines))
        if defines:
            if len(path) == MAX_GRAPH_DEPTH:
                return None
            branches[child] = []
            path.append(child)
    return branches


def _turned_outwards(graph: Graph, tree: set[int]) -> Iterator[Edge]:
    """The edges, with those of the tree written under their end that is nearer the root."""
    in_tree = sorted(tree)
    skeleton = Graph(graph.root, graph.nodes, [graph.edges[index] for index in in_tree])
    turned = dict(zip(in_tree, _reaching_edges(skeleton), strict=True))
    return (turned.get(index, edge) for index, edge in enumerate(graph.edges))


def lay_out(graph: Graph) -> dict[str, list[Branch]]:
    """Each node's branches, with the nodes in the order in which they are defined.

    Parts that are disconnected, or too deep, get an extra `SUPPORT_ROLE` branch from the root.
    """
    branches = _walk(replace(graph, edges=_reaching_edges(graph)), None)
    if branches is None or len(branches) < len(graph.nodes):
        tree, extra = _shallowest_tree(graph)
        supported = replace(graph, edges=graph.edges + extra)
        branches = _walk(replace(graph, edges=list(_turned_outwards(supported, tree))), tree)
        assert branches is not None, "the tree is within the depth limit"
    return branches
