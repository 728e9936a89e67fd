"""The form in which the parser and the aligner see a graph.

Constants are items just as nodes are, a `name` item holds its own strings, and roles run as they
are written, without the numbers of `:opN` and `:sntN`.
"""

import re
from collections import Counter
from dataclasses import dataclass
from typing import NamedTuple

from umrparse.graph import Attribute, Edge, Graph, Node

CONSTANT_MARK = "="
NAME = "name"
INVERSE_MARK = "^"
_NUMBERED_ROLES = ("op", "snt")
_ROLE_NUMBER = re.compile(rf"^({'|'.join(_NUMBERED_ROLES)})\d+$")


@dataclass(slots=True)
class Item:
    """`label` is a concept, or `=` and a constant. `origin` leads back into the graph."""

    label: str
    words: tuple[int, ...] = ()
    name_parts: tuple[str, ...] = ()
    origin: str | int = ""

    @property
    def is_constant(self) -> bool:
        return self.label.startswith(CONSTANT_MARK)


class Arc(NamedTuple):
    """`role` starts with `^` where PENMAN would write `-of`."""

    parent: int
    role: str
    child: int


@dataclass(slots=True)
class Sketch:
    items: list[Item]
    arcs: list[Arc]
    root: int


def constant_label(value: str, quoted: bool = False) -> str:
    return f'{CONSTANT_MARK}"{value}"' if quoted else f"{CONSTANT_MARK}{value}"


def to_sketch(graph: Graph) -> Sketch:
    """Leaves `:wiki` out."""
    index = {variable: position for position, variable in enumerate(graph.nodes)}
    items = [Item(node.concept, node.tokens, origin=v) for v, node in graph.nodes.items()]
    arcs = []
    for edge in graph.edges:
        source, role, target = index[edge.source], _ROLE_NUMBER.sub(r"\1", edge.role), edge.target
        inverse = Arc(index[target], INVERSE_MARK + role, source)
        arcs.append(inverse if edge.inverted else Arc(source, role, index[target]))
    for position, attribute in enumerate(graph.attributes):
        owner, role = items[index[attribute.source]], _ROLE_NUMBER.sub(r"\1", attribute.role)
        if owner.label == NAME and role == "op":
            owner.name_parts += (attribute.value,)
            owner.words = tuple(sorted({*owner.words, *attribute.tokens}))
        elif role != "wiki":
            arcs.append(Arc(index[attribute.source], role, len(items)))
            label = constant_label(attribute.value, attribute.quoted)
            items.append(Item(label, attribute.tokens, origin=position))
    return Sketch(items, arcs, index[graph.root])


def to_graph(sketch: Sketch) -> Graph:
    """Operands are numbered in the order of their items."""
    items = sketch.items
    nodes = {f"x{i}": Node(x.label, x.words) for i, x in enumerate(items) if not x.is_constant}
    graph = Graph(f"x{sketch.root}", nodes)
    operands: Counter[tuple[int, str]] = Counter()
    for parent, written, child in sorted(sketch.arcs, key=lambda arc: (arc.child, arc.parent)):
        role = written.removeprefix(INVERSE_MARK)
        source, target = (parent, child) if role == written else (child, parent)
        if role in _NUMBERED_ROLES:
            operands[source, role] += 1
            role = f"{role}{operands[source, role]}"
        if items[target].is_constant:
            value = items[target].label.removeprefix(CONSTANT_MARK)
            quoted = value.startswith('"')
            graph.attributes.append(
                Attribute(f"x{source}", role, value.strip('"'), quoted, items[target].words)
            )
        else:
            graph.edges.append(Edge(f"x{source}", role, f"x{target}", source != parent))
    for position, item in enumerate(items):
        graph.attributes.extend(
            Attribute(f"x{position}", f"op{number}", part, True, item.words)
            for number, part in enumerate(item.name_parts, 1)
        )
    return graph
