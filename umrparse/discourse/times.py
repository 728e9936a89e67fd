"""Places a time expression before or after the document's creation."""

import datetime
from pathlib import Path

from umrparse.graph import Graph
from umrparse.tables import read_table

_DATE_ROLES = ("year", "month", "day")


class TimePlacer:
    def __init__(self, heuristics: Path | None = None) -> None:
        rows = read_table("relative-times", heuristics)
        self._orders = {
            (row["concept"], row["mod"]): row.choice("order", ("before", "after")) for row in rows
        }

    def order(self, graph: Graph, variable: str, created: datetime.date | None) -> str | None:
        """`before`, `after`, or None if the expression leaves it open."""
        keys = [(graph.nodes[variable].concept, "")]
        keys += [("", graph.nodes[edge.target].concept) for edge in graph.outgoing(variable, "mod")]
        relative = next((self._orders[key] for key in keys if key in self._orders), None)
        if relative or created is None:
            return relative
        for role, today in zip(_DATE_ROLES, created.timetuple(), strict=False):
            value = graph.value(variable, role) or ""
            if not (value.isdecimal() and len(value) <= 4):
                return None
            if int(value) != today:
                return "before" if int(value) < today else "after"
        return None
