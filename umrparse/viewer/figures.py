"""A graph in both of the page's notations."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from markupsafe import Markup, escape

from umrparse.errors import InputError
from umrparse.exports.boxes import Badge
from umrparse.exports.svg import draw_graph
from umrparse.formats.penman_text import encode_graph
from umrparse.graph import Graph

# A string, a node with its concept, or any other symbol; then whatever lies between those.
_PIECE = re.compile(r'"(?:[^"\\]|\\.)*"|(?P<symbol>[^\s()"]+)(?: / [^\s()]+)?|[\s()]+|.')


@dataclass(frozen=True, slots=True)
class Figure:
    """If there is no `drawing`, `problem` says why."""

    penman: Markup
    drawing: Markup | None
    problem: str | None = None


def _linked_penman(graph: Graph) -> Markup:
    def marked(piece: re.Match[str]) -> str:
        text, variable = escape(piece.group()), piece["symbol"]
        return f'<b data-v="{escape(variable)}">{text}</b>' if variable in graph.nodes else text

    return Markup(_PIECE.sub(marked, encode_graph(graph)))


def figure(graph: Graph, badges: Mapping[str, Badge]) -> Figure:
    penman = _linked_penman(graph)
    try:
        return Figure(penman, draw_graph(graph, badges))
    except InputError as error:
        return Figure(penman, None, error.reason)
