"""Settles what a pronoun's own form leaves open, from the other mentions of its chain."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from statistics import fmean

import networkx

from umrparse.discourse.mentions import Mentions
from umrparse.document import Sentence
from umrparse.graph import Graph, Node
from umrparse.links import Link, Position


def _number(graph: Graph, variable: str) -> str | None:
    is_list = graph.nodes[variable].concept == "and"
    return "plural" if is_list else graph.value(variable, "refer-number")


def _set_number(graph: Graph, variable: str, number: str) -> None:
    graph.attributes = [
        replace(a, value=number) if (a.source, a.role) == (variable, "refer-number") else a
        for a in graph.attributes
    ]


def settle_pronouns(
    sentences: Sequence[Sentence],
    mentions: Sequence[Mentions],
    links: Sequence[Link],
    human: Sequence[Sequence[float]],
    parsed: Collection[int],
) -> None:
    """In the `parsed` sentences, "they" may become `thing`, and "you" plural.

    `human` has each word's probability of naming people.
    """
    chains: networkx.Graph[Position | str] = networkx.Graph()
    chains.add_edges_from(
        (link.first, link.second) for link in links if link.label == "same-entity"
    )
    for chain in networkx.connected_components(chains):
        nodes = [
            (place, graph, variable)
            for place in chain
            if isinstance(place, Position) and (graph := sentences[place.sentence].graph)
            if (variable := mentions[place.sentence].entities.get(place.word))
        ]
        full = [node for node in nodes if not node[1].value(node[2], "refer-person")]
        if not full:
            continue
        are_things = fmean(human[place.sentence][place.word] for place, _, _ in full) < 0.5
        are_many = all(_number(graph, variable) == "plural" for _, graph, variable in full)
        for place, graph, variable in nodes:
            if place.sentence in parsed:
                person, node = graph.value(variable, "refer-person"), graph.nodes[variable]
                if person == "2nd" and are_many:
                    _set_number(graph, variable, "plural")
                elif person == "3rd" and are_things and _number(graph, variable) == "plural":
                    graph.nodes[variable] = Node("thing", node.tokens)
