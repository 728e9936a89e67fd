"""The whole document as one graph: sentence graphs joined by the document-level triples."""

from __future__ import annotations

import io

import networkx as nx

from umrparse.document import KEYWORDS, LAYERS, Document
from umrparse.exports.index import DocumentIndex, Mention
from umrparse.exports.xml_text import without_forbidden


def _node_data(index: DocumentIndex, mention: Mention) -> dict[str, object]:
    graph = mention.sentence.graph
    start, end = mention.offsets
    data = {
        "label": index.phrase(mention.variable),
        "concept": mention.concept,
        "sentence": mention.number,
        "top": graph is not None and graph.root == mention.variable,
        "words": mention.words or None,
        "start": start,
        "end": end,
        "entity": index.referent(mention.variable),
    }
    # The colon keeps a role apart from the keys above.
    data |= {f":{a.role}": "; ".join(mention.values(a.role)) for a in mention.attributes}
    return {key: value for key, value in data.items() if value is not None}


def to_networkx(document: Document) -> nx.MultiDiGraph[str]:
    """Nodes are variables and keywords. Each edge has a `layer` and a `label`."""
    index = DocumentIndex(document)
    network: nx.MultiDiGraph[str] = nx.MultiDiGraph()
    if document.id:
        network.graph["document"] = document.id
    if document.date:
        network.graph["date"] = document.date.isoformat()
    events = {event.variable for event in index.events()}
    edges = []
    for variable, mention in index.mentions.items():
        kind = "event" if variable in events else "concept"
        network.add_node(variable, kind=kind, **_node_data(index, mention))
        edges += [(edge.source, edge.target, "sentence", edge.role) for edge in mention.outgoing]
    for layer in LAYERS:
        edges += [(r.first, r.second, layer, r.label) for r in index.relations(layer)]
    # Keys become GraphML's edge ids, which must be unique in the whole file.
    for key, (source, target, layer_name, label) in enumerate(edges):
        for end in (source, target):
            if end not in network:
                network.add_node(end, kind="keyword" if end in KEYWORDS else "undefined", label=end)
        network.add_edge(source, target, key, layer=layer_name, label=label)
    return network


def write_graphml(document: Document) -> str:
    """`to_networkx` as GraphML, for Gephi, Cytoscape, yEd or a graph database."""
    output = io.BytesIO()
    nx.write_graphml_xml(to_networkx(document), output)
    return without_forbidden(output.getvalue().decode())
