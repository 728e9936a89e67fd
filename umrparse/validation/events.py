"""Checks that events, and only events, are annotated as events."""

from collections.abc import Iterator

from umrparse.formats._scanning import excerpt
from umrparse.formats.reading import Reading
from umrparse.graph import Graph
from umrparse.validation.inventory import inventory
from umrparse.validation.problems import Problem, warning


def _having(graph: Graph, *role_prefixes: str) -> set[str]:
    with_edge = {edge.source for edge in graph.edges if edge.role.startswith(role_prefixes)}
    return with_edge | {a.source for a in graph.attributes if a.role.startswith(role_prefixes)}


def _events(graph: Graph, linked: set[str]) -> Iterator[str]:
    marked = _having(graph, "ARG", "aspect")
    for variable, node in graph.nodes.items():
        is_marked = variable in marked or variable in linked or node.concept.endswith("-91")
        if is_marked and node.concept not in inventory("non-event"):
            yield variable


def check_events(reading: Reading) -> Iterator[Problem]:
    """Missing annotation gets one warning a sentence, as drafts lack it throughout."""
    identical = [r for s in reading.document.sentences for r in s.coref if r.label == "same-event"]
    linked = {end for relation in identical for end in (relation.first, relation.second)}
    events: set[str] = set()
    for sentence, lines in zip(reading.document.sentences, reading.lines, strict=True):
        if graph := sentence.graph:
            own = list(_events(graph, linked))
            events.update(own)
            timed = {end for r in sentence.temporal for end in (r.first, r.second)}
            for what, have in ((":aspect", _having(graph, "aspect")), ("temporal triple", timed)):
                if bare := [v for v in own if v not in have and graph.nodes[v].concept != "event"]:
                    message = f"events with no {what}: {excerpt(' '.join(bare))}"
                    yield warning(lines.graph.nodes[bare[0]], message)
            for variable in sorted(_having(graph, "aspect", "modal-strength")):
                if (concept := graph.nodes[variable].concept) in inventory("non-event"):
                    message = f"{concept} is no event, and takes no aspect or modal strength"
                    yield warning(lines.graph.nodes[variable], message)
        for relation, line in zip(sentence.coref, lines.relations["coref"], strict=True):
            if relation.label == "same-entity" and {relation.first, relation.second} & events:
                yield warning(line, ":same-entity links an event; events take :same-event")
