"""Places boxes and routes arrows with Graphviz. Only sizes go in: it never sees a user's text."""

import json
import threading
from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass
from typing import NamedTuple

import pygraphviz

COLUMN_GAP = 32
_POINTS_PER_INCH = 72
_SETTINGS = (
    f"rankdir=LR; nodesep=0.11; ranksep={COLUMN_GAP / _POINTS_PER_INCH:.3f}; nslimit=20;"
    'node [shape=box, fixedsize=true, label=""]; edge [dir=none];'
)
# Graphviz keeps its state in globals.
_GRAPHVIZ = threading.Lock()


class Point(NamedTuple):
    x: float
    y: float


class Size(NamedTuple):
    width: float
    height: float


@dataclass(frozen=True, slots=True)
class Connection:
    """A line from one box to a later one, by index. Those without a label form the tree."""

    left: int
    right: int
    label: Size | None = None


@dataclass(frozen=True, slots=True)
class Route:
    """A start and three points for each Bézier segment, and the centre of the label."""

    points: list[Point]
    label: Point | None


@dataclass(frozen=True, slots=True)
class Layout:
    """`centres` and `routes` are in the order of the boxes and connections. y grows downwards."""

    size: Size
    centres: list[Point]
    routes: list[Route]


def _edge_statement(number: int, connection: Connection) -> str:
    if connection.label is None:
        style = "weight=4, tailport=e, headport=w"
    else:
        width, height = (round(length) for length in connection.label)
        # An empty table reserves the label's room without Graphviz measuring any font.
        table = f'<table fixedsize="true" width="{width}" height="{height}" border="0">'
        style = f"label=<{table}<tr><td></td></tr></table>>"
    return f"{connection.left} -> {connection.right} [id={number}, {style}];"


def lay_out(boxes: Sequence[Size], connections: Sequence[Connection]) -> Layout:
    """A layered drawing from left to right, which keeps long labels from making it wide."""
    statements = [
        f"{number} [width={width / _POINTS_PER_INCH:.3f}, height={height / _POINTS_PER_INCH:.3f}];"
        for number, (width, height) in enumerate(boxes)
    ]
    statements += [_edge_statement(*numbered) for numbered in enumerate(connections)]
    source = f"digraph {{ {_SETTINGS} {' '.join(statements)} }}"
    with _GRAPHVIZ, closing(pygraphviz.AGraph(string=source)) as graph:
        drawn = json.loads(graph.draw(format="json0", prog="dot"))
    _, _, width, height = map(float, drawn["bb"].split(","))

    def point(text: str) -> Point:
        x, y = text.split(",")
        return Point(float(x), height - float(y))

    edges = sorted(drawn.get("edges", []), key=lambda edge: int(edge["id"]))
    routes = [
        Route([point(p) for p in edge["pos"].split()], point(edge["lp"]) if "lp" in edge else None)
        for edge in edges
    ]
    return Layout(Size(width, height), [point(node["pos"]) for node in drawn["objects"]], routes)
