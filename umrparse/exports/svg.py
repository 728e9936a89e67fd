"""A sentence graph as SVG. The viewer shows the same drawing, and restyles it by its classes."""

import math
import textwrap
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass

from markupsafe import Markup, escape

from umrparse.errors import InputError
from umrparse.exports.diagram import Arrow, Box, to_diagram
from umrparse.exports.layout import Connection, Point, Route, Size, lay_out
from umrparse.exports.xml_text import without_forbidden
from umrparse.graph import Graph

# Layered layout takes far more than linear time. A 60-word sentence has about 45 nodes.
MAX_DRAWN_NODES = 250
MAX_DRAWN_ARROWS = 60

# A fixed-width font is the only kind whose text can be measured without knowing the reader's.
_FONT = "ui-monospace,Menlo,Consolas,'Liberation Mono','DejaVu Sans Mono',monospace"
_CHARACTER_WIDTH = 0.61
_LARGE, _SMALL = 13, 11
_LINE_HEIGHT = 14
_LINE_CHARACTERS = 26
_PAD_X, _PAD_Y, _MARGIN = 7, 4, 6
_INK, _GREY, _ACCENT = "#1f2430", "#5d6575", "#1f57a8"


@dataclass(frozen=True, slots=True)
class Badge:
    """A short text beside a node's variable, and the CSS classes of its box."""

    text: str
    classes: str


@dataclass(frozen=True, slots=True)
class _Label:
    """The text of a box: role and variable on the first line, then the concept and constants."""

    role: str
    corner: str
    concept: list[str]
    constants: list[str]

    @property
    def size(self) -> Size:
        widths = [_width(line, _LARGE) for line in self.concept]
        widths += [_width(line, _SMALL) for line in (f"{self.role} {self.corner}", *self.constants)]
        lines = 1 + len(self.concept) + len(self.constants)
        return Size(math.ceil(max(widths)) + 2 * _PAD_X, lines * _LINE_HEIGHT + 2 * _PAD_Y)


def _width(text: str, font_size: int) -> float:
    wide = 0 if text.isascii() else sum(unicodedata.east_asian_width(c) in "WF" for c in text)
    return (len(text) + wide) * font_size * _CHARACTER_WIDTH


def _wrapped(text: str) -> list[str]:
    return [text] if len(text) <= _LINE_CHARACTERS else textwrap.wrap(text, _LINE_CHARACTERS)


def _label(box: Box, badge: Badge | None) -> _Label:
    return _Label(
        f":{box.role}" if box.role else "",
        f"{box.variables[0]} {badge.text}" if badge else box.variables[0],
        _wrapped(box.concept),
        [line for role, value in box.constants for line in _wrapped(f":{role} {value}")],
    )


def _box_svg(box: Box, label: _Label, badge: Badge | None, centre: Point) -> str:
    width, height = label.size
    baseline = _PAD_Y + _SMALL - 1
    lines = [(line, f' class="concept" font-size="{_LARGE}"') for line in label.concept]
    lines = [(line, f'{style} font-weight="bold" fill="{_INK}"') for line, style in lines]
    lines += [(line, "") for line in label.constants]
    body = "".join(
        f'<text x="{_PAD_X}" y="{baseline + row * _LINE_HEIGHT + 1}"{style}>{escape(line)}</text>'
        for row, (line, style) in enumerate(lines, 1)
    )
    return (
        f'<g class="node {escape(badge.classes) if badge else ""}"'
        f' data-v="{escape(" ".join(box.variables))}"'
        f' transform="translate({centre.x - width / 2:.0f} {centre.y - height / 2:.0f})">'
        f'<rect width="{width}" height="{height}" rx="5" fill="#fff" stroke="#aab1bd"/>'
        f'<text class="role" x="{_PAD_X}" y="{baseline}" fill="{_ACCENT}">{escape(label.role)}'
        f'</text><text class="corner" x="{width - _PAD_X}" y="{baseline}" text-anchor="end">'
        f"{escape(label.corner)}</text>{body}</g>"
    )


def _pairs(points: list[Point]) -> str:
    return " ".join(f"{x:.0f},{y:.0f}" for x, y in points)


def _curve(points: list[Point]) -> str:
    return f"M{_pairs(points[:1])}C{_pairs(points[1:])}"


def _arrowhead(points: list[Point]) -> str:
    """A triangle, as a marker would need an id that is unique among a page's pictures."""
    tip = points[-1]
    behind = next((p for p in reversed(points) if math.dist(p, tip) > 6), points[0])
    angle = math.atan2(behind.y - tip.y, behind.x - tip.x)
    barbs = [
        Point(tip.x + 9 * math.cos(angle + turn), tip.y + 9 * math.sin(angle + turn))
        for turn in (-0.4, 0.4)
    ]
    return f"M{_pairs([tip, *barbs])}Z"


def _arrow_svg(arrow: Arrow, route: Route) -> str:
    points = route.points if arrow.source <= arrow.target else route.points[::-1]
    x, y = route.label or points[len(points) // 2]
    return (
        f'<g class="arrow" fill="{_ACCENT}"><path class="shaft" d="{_curve(points)}" fill="none"'
        f' stroke="{_ACCENT}" stroke-dasharray="4 3"/><path d="{_arrowhead(points)}"/>'
        f'<text x="{x:.0f}" y="{y + 3:.0f}" text-anchor="middle">:{escape(arrow.role)}</text></g>'
    )


def draw_graph(graph: Graph, badges: Mapping[str, Badge]) -> Markup:
    """The `svg` element, with `badges` on the nodes of those variables."""
    diagram = to_diagram(graph)
    boxes, arrows = diagram.boxes, diagram.arrows
    if len(boxes) > MAX_DRAWN_NODES or len(arrows) > MAX_DRAWN_ARROWS:
        raise InputError(
            f"the graph is too large to draw: the limits are {MAX_DRAWN_NODES} nodes"
            f" and {MAX_DRAWN_ARROWS} re-entrant edges"
        )
    marks = [next((badges[v] for v in box.variables if v in badges), None) for box in boxes]
    labels = [_label(box, badge) for box, badge in zip(boxes, marks, strict=True)]
    tree = [Connection(box.parent, n) for n, box in enumerate(boxes) if box.parent is not None]
    others = [
        Connection(
            min(arrow.source, arrow.target),
            max(arrow.source, arrow.target),
            Size(_width(f":{arrow.role[:_LINE_CHARACTERS]}", _SMALL), _LINE_HEIGHT),
        )
        for arrow in arrows
    ]
    layout = lay_out([label.size for label in labels], tree + others)
    width, height = (math.ceil(length) + 2 * _MARGIN for length in layout.size)
    branches = "".join(_curve(route.points) for route in layout.routes[: len(tree)])
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" class="graph" width="{width}" height="{height}"'
        f' viewBox="{-_MARGIN} {-_MARGIN} {width} {height}" font-family="{_FONT}"'
        f' font-size="{_SMALL}" fill="{_GREY}">'
        f'<path class="branches" d="{branches}" fill="none" stroke="#7d8594" stroke-width="1.2"/>',
        *map(_arrow_svg, arrows, layout.routes[len(tree) :]),
        *map(_box_svg, boxes, labels, marks, layout.centres),
        "</svg>",
    ]
    return Markup(without_forbidden("".join(parts)))


def graph_svg(graph: Graph) -> str:
    """A standalone SVG file. Raises `InputError` for a graph that is too large to draw."""
    return f"{draw_graph(graph, {})}\n"
