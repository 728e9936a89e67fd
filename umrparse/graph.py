"""The graph of one sentence, in AMR or UMR."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace

_SENSE = re.compile(r"-\d\d$")


def without_sense(concept: str) -> str:
    """`give-up` for the frame `give-up-07`. Any other concept stays as it is."""
    return _SENSE.sub("", concept)


@dataclass(frozen=True, slots=True)
class Node:
    """A concept, and the 0-based indices of the tokens that evoke it."""

    concept: str
    tokens: tuple[int, ...] = ()


@dataclass(frozen=True, slots=True)
class Edge:
    """A role between two variables, as meant: no colon, and never an `-of` form.

    `inverted` records that it is written under its target, as `:role-of`.
    """

    source: str
    role: str
    target: str
    inverted: bool = field(default=False, compare=False)


@dataclass(frozen=True, slots=True)
class Attribute:
    """A role whose value is a constant. The value of a `quoted` one excludes the quotes."""

    source: str
    role: str
    value: str
    quoted: bool = False
    tokens: tuple[int, ...] = field(default=(), compare=False)


@dataclass(slots=True)
class Graph:
    """A rooted graph whose nodes are keyed by variable."""

    root: str
    nodes: dict[str, Node]
    edges: list[Edge] = field(default_factory=list)
    attributes: list[Attribute] = field(default_factory=list)

    def outgoing(self, variable: str, role: str | None = None) -> list[Edge]:
        return [e for e in self.edges if e.source == variable and role in (None, e.role)]

    def incoming(self, variable: str, role: str | None = None) -> list[Edge]:
        return [e for e in self.edges if e.target == variable and role in (None, e.role)]

    def child(self, variable: str, role: str) -> str | None:
        """The first node that fills `role` of `variable`."""
        return next((e.target for e in self.outgoing(variable, role)), None)

    def value(self, variable: str, role: str) -> str | None:
        """The first constant that fills `role` of `variable`."""
        matches = (a.value for a in self.attributes if a.source == variable and a.role == role)
        return next(matches, None)

    def copy(self) -> "Graph":
        return Graph(self.root, dict(self.nodes), list(self.edges), list(self.attributes))

    def renamed(self, names: Mapping[str, str]) -> "Graph":
        """The same graph with each variable replaced by its entry in `names`."""
        return Graph(
            names[self.root],
            {names[variable]: node for variable, node in self.nodes.items()},
            [Edge(names[e.source], e.role, names[e.target], e.inverted) for e in self.edges],
            [replace(a, source=names[a.source]) for a in self.attributes],
        )
