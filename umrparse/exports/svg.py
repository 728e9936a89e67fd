"""A sentence graph as SVG. The viewer shows the same drawing, and restyles it by its classes."""

import math
from collections.abc import Iterator, Mapping

from markupsafe import Markup, escape

from umrparse.errors import InputError
from umrparse.exports.boxes import FONT, LARGE, LINE_HEIGHT, PADDING, SMALL, Badge, Label, label_of
from umrparse.exports.diagram import Arrow, to_diagram
from umrparse.exports.layout import Point, Route
from umrparse.exports.panels import Panel, fit
from umrparse.exports.xml_text import without_forbidden
from umrparse.graph import Graph
from umrparse.limits import MAX_DRAWN_NODES

_MARGIN, _PANEL_GAP = 6, 26
_INK, _GREY, _LINE, _ACCENT = "#1f2430", "#5d6575", "#8a92a0", "#1f57a8"
_CONCEPT_STYLE = f' class="concept" font-size="{LARGE}" font-weight="bold" fill="{_INK}"'


def _pointer_style(target: str | None) -> str:
    return f' class="pointer" data-v="{escape(target)}" fill="{_ACCENT}"' if target else ""


def _box_svg(label: Label, centre: Point) -> str:
    width, height = label.size
    left, baseline = PADDING.width, PADDING.height + SMALL - 1
    lines = [(text, _CONCEPT_STYLE) for text in label.concept]
    lines += [(line.text, _pointer_style(line.target)) for line in label.lines]
    body = "".join(
        f'<text x="{left}" y="{baseline + row * LINE_HEIGHT + 1}"{style}>{escape(text)}</text>'
        for row, (text, style) in enumerate(lines, 1)
    )
    return (
        f'<g class="node {escape(label.badge.classes)}"'
        f' data-v="{escape(" ".join(label.variables))}"'
        f' transform="translate({centre.x - width / 2:.0f} {centre.y - height / 2:.0f})">'
        f'<rect width="{width}" height="{height}" rx="5" fill="#fff" stroke="{_LINE}"/>'
        f'<text class="role" x="{left}" y="{baseline}" fill="{_ACCENT}">{escape(label.role)}</text>'
        f'<text class="corner" x="{width - left}" y="{baseline}" text-anchor="end">'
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


def _panel_svg(panel: Panel, top: int) -> Iterator[str]:
    routes = panel.layout.routes
    in_tree = len(routes) - len(panel.arrows)
    branches = "".join(_curve(route.points) for route in routes[:in_tree])
    yield f'<g transform="translate({_MARGIN} {top})">'
    yield f'<path class="branches" d="{branches}" fill="none" stroke="{_LINE}" stroke-width="1.2"/>'
    yield from map(_arrow_svg, panel.arrows, routes[in_tree:])
    yield from map(_box_svg, panel.labels, panel.layout.centres)
    yield "</g>"


def draw_graph(graph: Graph, badges: Mapping[str, Badge]) -> Markup:
    """The `svg` element, with `badges` on the nodes of those variables."""
    if len(graph.nodes) > MAX_DRAWN_NODES:
        raise InputError(f"a graph of more than {MAX_DRAWN_NODES} nodes is too large to draw")
    diagram = to_diagram(graph)
    labels = [
        label_of(box, next((badges[v] for v in box.variables if v in badges), Badge()))
        for box in diagram.boxes
    ]
    panels = fit(diagram, labels)
    width = math.ceil(max(panel.layout.size.width for panel in panels)) + 2 * _MARGIN
    parts: list[str] = []
    top = _MARGIN
    for panel in panels:
        if parts:
            rule = f"M0,{top - _PANEL_GAP // 2}H{width}"
            parts.append(f'<path d="{rule}" stroke="{_LINE}" stroke-dasharray="1 4"/>')
        parts += _panel_svg(panel, top)
        top += math.ceil(panel.layout.size.height) + _PANEL_GAP
    height = top - _PANEL_GAP + _MARGIN
    opening = (
        f'<svg xmlns="http://www.w3.org/2000/svg" class="graph" width="{width}" height="{height}"'
        f' viewBox="0 0 {width} {height}" font-family="{FONT}" font-size="{SMALL}" fill="{_GREY}">'
    )
    return Markup(without_forbidden(f"{opening}{''.join(parts)}</svg>"))


def graph_svg(graph: Graph) -> str:
    """A standalone SVG file. Raises `InputError` for a graph that is too large to draw."""
    return f"{draw_graph(graph, {})}\n"
