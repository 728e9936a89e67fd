"""Decides what a picture of a graph shows: a tree of boxes, and the arrows that remain."""

from collections import Counter, defaultdict, deque
from dataclasses import dataclass, field

from umrparse.graph import Attribute, Edge, Graph


@dataclass(slots=True)
class Box:
    """A node, the role that ties it to its parent, and its constants as pairs of role and value.

    `variables` holds its own variable, and then that of a name written inside it.
    """

    variables: list[str]
    concept: str
    role: str = ""
    parent: int | None = None
    constants: list[tuple[str, str]] = field(default_factory=list)


@dataclass(frozen=True, slots=True)
class Arrow:
    """A role between two boxes, by index, that the tree does not show."""

    source: int
    role: str
    target: int


@dataclass(frozen=True, slots=True)
class Diagram:
    """Each box comes after its parent."""

    boxes: list[Box]
    arrows: list[Arrow]


def _plain_names(graph: Graph, attributes: dict[str, list[Attribute]]) -> dict[str, Edge]:
    """The `:name` edges whose node holds nothing but the strings of one name."""
    degree = Counter(end for edge in graph.edges for end in (edge.source, edge.target))
    return {
        edge.target: edge
        for edge in graph.edges
        if edge.role == graph.nodes[edge.target].concept == "name"
        if degree[edge.target] == 1 and edge.target != graph.root and attributes[edge.target]
        if all(a.role == f"op{n}" for n, a in enumerate(attributes[edge.target], 1))
    }


def _spanning_tree(variables: list[str], edges: list[Edge]) -> dict[str, Edge | None]:
    """The edge that reaches each node. Breadth first keeps the picture narrow."""
    as_written, against = defaultdict(list), defaultdict(list)
    for edge in edges:
        above, below = (edge.target, edge.source) if edge.inverted else (edge.source, edge.target)
        as_written[above].append((below, edge))
        against[below].append((above, edge))
    reached: dict[str, Edge | None] = {}
    # An edge is followed against the way it is written only when no other is left.
    queue: deque[tuple[str, Edge | None]] = deque()
    reserve: deque[tuple[str, Edge | None]] = deque()
    for start in variables:
        queue.append((start, None))
        while queue or reserve:
            variable, way = (queue or reserve).popleft()
            if variable not in reached:
                reached[variable] = way
                queue.extend(as_written[variable])
                reserve.extend(against[variable])
    return reached


def to_diagram(graph: Graph) -> Diagram:
    attributes = defaultdict(list)
    for attribute in graph.attributes:
        attributes[attribute.source].append(attribute)
    names = _plain_names(graph, attributes)
    edges = [edge for edge in graph.edges if edge.target not in names]
    tree = _spanning_tree([graph.root, *(v for v in graph.nodes if v not in names)], edges)
    place = {variable: index for index, variable in enumerate(tree)}
    boxes = [Box([variable], graph.nodes[variable].concept) for variable in tree]
    for variable, edge in names.items():
        box = boxes[place[edge.source]]
        box.variables.append(variable)
        box.constants.append(("name", f'"{" ".join(a.value for a in attributes[variable])}"'))
    for box, (variable, way) in zip(boxes, tree.items(), strict=True):
        box.constants += [
            (a.role, f'"{a.value}"' if a.quoted else a.value) for a in attributes[variable]
        ]
        if way is not None:
            is_target = way.target == variable
            box.role = way.role if is_target else f"{way.role}-of"
            box.parent = place[way.source if is_target else way.target]
    in_tree = set(tree.values())
    arrows = [Arrow(place[e.source], e.role, place[e.target]) for e in edges if e not in in_tree]
    return Diagram(boxes, arrows)
