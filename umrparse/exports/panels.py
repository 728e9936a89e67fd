"""Fits a diagram into the width of a page, by continuing a wide one in further panels below."""

from collections import defaultdict
from dataclasses import dataclass, replace
from itertools import zip_longest

from umrparse.exports.boxes import LINE_HEIGHT, SMALL, Label, Line, text_width, wrapped
from umrparse.exports.diagram import Arrow, Diagram
from umrparse.exports.layout import COLUMN_GAP, Connection, Layout, Size, lay_out

MAX_WIDTH = 1100
# With more arrows a picture is a tangle, and with more of both its layout takes too long.
_MAX_ARROWS, _MAX_BOXES_WITH_ARROWS = 12, 60


@dataclass(frozen=True, slots=True)
class Panel:
    """The layout's routes are those of the tree, followed by those of `arrows`."""

    labels: list[Label]
    arrows: list[Arrow]
    layout: Layout


def _whole(diagram: Diagram, labels: list[Label]) -> Panel:
    boxes = enumerate(diagram.boxes)
    connections = [Connection(box.parent, n) for n, box in boxes if box.parent is not None]
    for arrow in diagram.arrows:
        room = Size(min(text_width(f":{arrow.role}", SMALL), MAX_WIDTH), LINE_HEIGHT)
        left, right = sorted((arrow.source, arrow.target))
        connections.append(Connection(left, right, room))
    return Panel(labels, diagram.arrows, lay_out([label.size for label in labels], connections))


def _with_pointers(diagram: Diagram, labels: list[Label]) -> list[Label]:
    """Writes each arrow as a line of its source's box."""
    pointers: defaultdict[int, list[Line]] = defaultdict(list)
    for arrow in diagram.arrows:
        target = diagram.boxes[arrow.target]
        text = f":{arrow.role} → {target.variables[0]} {target.concept}"
        pointers[arrow.source] += [Line(part, target.variables[0]) for part in wrapped(text)]
    return [replace(label, lines=label.lines + pointers[n]) for n, label in enumerate(labels)]


def _stub(label: Label) -> Label:
    return replace(label, lines=[Line("↓ continues below", label.variables[0])])


def _span(columns: list[float]) -> float:
    return sum(columns) + COLUMN_GAP * (len(columns) - 1)


def _cuts(children: dict[int, list[int]], labels: list[Label]) -> set[int]:
    """The boxes that start a panel. Working up from the leaves keeps whole clauses together."""
    cuts = set()
    columns: dict[int, list[float]] = {}
    for box in reversed(range(len(labels))):
        while True:
            below = zip_longest(*(columns[child] for child in children[box]), fillvalue=0.0)
            columns[box] = [labels[box].size.width, *map(max, below)]
            branching = [child for child in children[box] if len(columns[child]) > 1]
            if _span(columns[box]) <= MAX_WIDTH or not branching:
                break
            widest = max(branching, key=lambda child: _span(columns[child]))
            cuts.add(widest)
            columns[widest] = [_stub(labels[widest]).size.width]
    return cuts


def _parts(diagram: Diagram, labels: list[Label]) -> list[Panel]:
    children: dict[int, list[int]] = defaultdict(list)
    for n, box in enumerate(diagram.boxes):
        if box.parent is not None:
            children[box.parent].append(n)
    cuts = _cuts(children, labels)
    panels = []
    for top, box in enumerate(diagram.boxes):
        if box.parent is not None and top not in cuts:
            continue
        shown = [replace(labels[top], role="↑ continued") if top in cuts else labels[top]]
        connections, pending = [], [(0, top)]
        for place, parent in pending:
            for child in children[parent]:
                connections.append(Connection(place, len(shown)))
                if child not in cuts:
                    pending.append((len(shown), child))
                shown.append(_stub(labels[child]) if child in cuts else labels[child])
        panels.append(Panel(shown, [], lay_out([label.size for label in shown], connections)))
    return panels


def fit(diagram: Diagram, labels: list[Label]) -> list[Panel]:
    """One panel with arrows if that fits; otherwise as few trees as fit, with pointers."""
    if 0 < len(diagram.arrows) <= _MAX_ARROWS and len(labels) <= _MAX_BOXES_WITH_ARROWS:
        whole = _whole(diagram, labels)
        if whole.layout.size.width <= MAX_WIDTH:
            return [whole]
    return _parts(diagram, _with_pointers(diagram, labels))
