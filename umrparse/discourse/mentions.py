"""Which node of a sentence graph each word mentions, as an event, an entity or a time."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field

from umrparse.document import Sentence, Token
from umrparse.graph import Graph, without_sense

_ABSTRACT_FRAME = re.compile(r"-9\d$")
_NAMES_NO_ENTITY = frozenset({"ADJ", "ADV", "ADP", "AUX", "PART", "SCONJ", "INTJ"})
_TITLE_ROLES = ("ARG3", "ARG4")
_DATES = ("date-entity", "date-interval")


@dataclass(frozen=True, slots=True)
class Mentions:
    """Variables by the index of their head word."""

    events: dict[int, list[str]] = field(default_factory=dict)
    entities: dict[int, str] = field(default_factory=dict)
    times: dict[int, str] = field(default_factory=dict)


def head_word(span: Sequence[int], words: Sequence[Token]) -> int:
    """The last word of `span` that depends on none of the others; a name's is never a comma."""
    heads = [i for i in span if words[i].head not in span and words[i].upos != "PUNCT"]
    return heads[-1] if heads else span[0]


def _inner_nodes(graph: Graph) -> set[str]:
    """Nodes that only spell out part of another's word: a title, or the teaching in "teacher"."""
    inner = set()
    for edge in graph.edges:
        above, below = (edge.target, edge.source) if edge.inverted else (edge.source, edge.target)
        is_title = edge.role in _TITLE_ROLES and graph.nodes[edge.source].concept.endswith("-92")
        same_words = graph.nodes[above].tokens == graph.nodes[below].tokens
        if is_title or edge.role == "name":
            inner.add(edge.target)
        elif same_words and not _ABSTRACT_FRAME.search(graph.nodes[above].concept):
            inner.add(below)
    return inner


def _events(graph: Graph, event_words: Collection[int]) -> set[str]:
    marked = {attribute.source for attribute in graph.attributes if attribute.role == "aspect"}
    return marked or {
        variable
        for variable, node in graph.nodes.items()
        if without_sense(node.concept) != node.concept
        and any(word in event_words for word in node.tokens)
    }


def find_mentions(sentence: Sentence, event_words: Collection[int] = ()) -> Mentions:
    """Events have `:aspect`. In a graph without any, they are the frames of `event_words`."""
    mentions, graph = Mentions(), sentence.graph
    if graph is None:
        return mentions
    events = _events(graph, event_words)
    referring = {a.source for a in graph.attributes if a.role.startswith("refer-")}
    referring |= {edge.source for edge in graph.edges if edge.role == "name"}
    times = {edge.target for edge in graph.edges if edge.role == "temporal"}
    inner = _inner_nodes(graph) - referring
    for variable, node in graph.nodes.items():
        if not node.tokens:
            continue
        word = head_word(node.tokens, sentence.tokens)
        if variable in events:
            mentions.events.setdefault(word, []).append(variable)
        elif variable in times or node.concept in _DATES:
            mentions.times.setdefault(word, variable)
        if variable in events or variable in inner or _ABSTRACT_FRAME.search(node.concept):
            continue
        if variable in referring or sentence.tokens[word].upos not in _NAMES_NO_ENTITY:
            mentions.entities.setdefault(word, variable)
    return mentions
