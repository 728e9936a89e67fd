"""Puts the events and times of a document in an order that its temporal triples allow."""

from collections import defaultdict, deque
from dataclasses import dataclass
from typing import Literal

import networkx as nx

from umrparse.document import DOCUMENT_TIME, Relation
from umrparse.exports.index import DocumentIndex

Period = Literal["past", "present", "future"]

_ANCHORS: dict[str, Period] = {
    DOCUMENT_TIME: "present",
    "past-reference": "past",
    "present-reference": "present",
    "future-reference": "future",
}


@dataclass(frozen=True, slots=True)
class Moment:
    """An event or a time, named by its first mention, with the triples that describe it.

    `period` is relative to the document's time. It is `entailed` if the triples imply it, and
    otherwise that of the nearest moment that it is linked to.
    """

    variable: str
    period: Period | None
    entailed: bool
    relations: list[Relation]


def _entailed_periods(triples: list[Relation]) -> dict[str, Period]:
    """Spreads `past` to what precedes or lies within something past, and `future` likewise."""
    spread: dict[Period, defaultdict[str, list[str]]] = {
        "past": defaultdict(list),
        "future": defaultdict(list),
    }
    periods = dict(_ANCHORS)
    for triple in triples:
        first, second = triple.first, triple.second
        if triple.label in ("before", "after"):
            earlier, later = (second, first) if triple.label == "before" else (first, second)
            spread["past"][later].append(earlier)
            spread["future"][earlier].append(later)
        elif triple.label in ("contained", "contains", "overlap"):
            pairs = {"contained": [(first, second)], "contains": [(second, first)]}
            for anchor, other in ((first, second), (second, first)):
                if anchor in _ANCHORS:
                    periods.setdefault(other, _ANCHORS[anchor])
            for whole, part in pairs.get(triple.label, []):
                spread["past"][whole].append(part)
                spread["future"][whole].append(part)
    for period, following in spread.items():
        # What only overlaps the present may have begun long ago: nothing follows from it.
        queue = deque([DOCUMENT_TIME, "present-reference", f"{period}-reference"])
        while queue:
            for other in following[queue.popleft()]:
                if other not in periods:
                    periods[other] = period
                    queue.append(other)
    return periods


def _likely_periods(triples: list[Relation], entailed: dict[str, Period]) -> dict[str, Period]:
    """Gives each other moment the period of the nearest one whose period is entailed."""
    neighbours = defaultdict(list)
    for triple in triples:
        # "Monday" depends on the document's time wherever it lies.
        if triple.label != "depends-on" or triple.first not in _ANCHORS:
            neighbours[triple.first].append(triple.second)
            neighbours[triple.second].append(triple.first)
    periods = dict(entailed)
    queue = deque(entailed)
    while queue:
        moment = queue.popleft()
        for other in neighbours[moment]:
            if other not in periods:
                periods[other] = periods[moment]
                queue.append(other)
    return periods


def _in_order(variables: list[str], triples: list[Relation]) -> list[str]:
    """Keeps the given order, except that a moment follows all that precede it."""
    rank = {variable: index for index, variable in enumerate(variables)}
    precedence: nx.DiGraph[int] = nx.DiGraph()
    precedence.add_nodes_from(rank.values())
    for triple in triples:
        if triple.label in ("before", "after") and triple.first in rank and triple.second in rank:
            pair = rank[triple.first], rank[triple.second]
            precedence.add_edge(*(pair if triple.label == "after" else pair[::-1]))
    # Annotations can contradict themselves; the moments of a cycle stay in reading order.
    cycles = nx.condensation(precedence)
    members = {cycle: sorted(cycles.nodes[cycle]["members"]) for cycle in cycles}
    order = nx.lexicographical_topological_sort(cycles, key=lambda cycle: members[cycle][0])
    return [variables[index] for cycle in order for index in members[cycle]]


def timeline(index: DocumentIndex) -> list[Moment]:
    """Each event and each node of a temporal triple, once for all its mentions, earliest first."""
    triples = []
    described = defaultdict(list)
    for relation in index.relations("temporal"):
        first, second = index.referent(relation.first), index.referent(relation.second)
        triples.append(Relation(first, relation.label, second))
        described[second if second in index.mentions else first].append(relation)
    wanted = {index.referent(event.variable) for event in index.events()}
    wanted.update(end for triple in triples for end in (triple.first, triple.second))
    entailed = _entailed_periods(triples)
    periods = _likely_periods(triples, entailed)
    return [
        Moment(variable, periods.get(variable), variable in entailed, described[variable])
        for variable in _in_order([v for v in index.mentions if v in wanted], triples)
    ]
