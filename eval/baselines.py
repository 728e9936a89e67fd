"""The document layers that take no model, as a floor for the parsers' scores."""

from dataclasses import replace

from umrparse.document import AUTHOR, DOCUMENT_TIME, ROOT, Document, Relation
from umrparse.graph import Graph


def with_trivial_layers(document: Document) -> Document:
    """The author affirms each event, all events are past, and like entities corefer.

    An event is a node with `:aspect`. Entities are alike if concept, name and person agree.
    """
    latest: dict[tuple[str, ...], str] = {}
    sentences = []
    for sentence in document.sentences:
        graph = sentence.graph or Graph("", {})
        events = [variable for variable in graph.nodes if graph.value(variable, "aspect")]
        coref = []
        for variable, node in graph.nodes.items():
            if variable not in events and node.concept not in ("name", "and"):
                description = _description(graph, variable)
                if description in latest:
                    coref.append(Relation(latest[description], "same-entity", variable))
                latest[description] = variable
        modal = [Relation(AUTHOR, "full-affirmative", event) for event in events]
        modal += [Relation(ROOT, "modal", AUTHOR)] if events else []
        temporal = [Relation(DOCUMENT_TIME, "before", event) for event in events]
        sentences.append(replace(sentence, modal=modal, temporal=temporal, coref=coref))
    return replace(document, sentences=sentences)


def _description(graph: Graph, variable: str) -> tuple[str, ...]:
    name = graph.child(variable, "name")
    words = (attribute.value for attribute in graph.attributes if attribute.source == name)
    return graph.nodes[variable].concept, graph.value(variable, "refer-person") or "", *words
