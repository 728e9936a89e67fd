"""The changes that Chun & Xue 2024 made to the gold before scoring, as general rules.

Slips of syntax are the reader's to repair; these rules bring labels up to date.
"""

from dataclasses import replace

from umrparse.document import AUTHOR, Document, Relation, Sentence
from umrparse.graph import Attribute, Graph

_DEFAULT_STRENGTH = "full-affirmative"
_STRENGTHS = [
    f"{degree}-{polarity}"
    for degree in ("full", "partial", "neutral")
    for polarity in ("affirmative", "negative")
]
_STRENGTH_ROLES = ("modal-strength", "modstr")
_OLD_MODAL = {"AFF": "full-affirmative", "NEG": "full-negative", "UNSP": "unspecified"}
# As in the paper, the ends stay where they are, though that reverses the meaning.
_OLD_TEMPORAL = {"contains": "contained"}
_OLD_COREF = {"subset": "subset-of", "contains": "subset-of"}
_ROLE_OF_VALUE = {
    **dict.fromkeys(("1st", "2nd", "3rd"), "refer-person"),
    **dict.fromkeys(("singular", "plural"), "refer-number"),
}


def cleaned(gold: Document) -> Document:
    """A copy with current labels, and with modality moved from the graphs to modal triples."""
    return replace(gold, sentences=[_cleaned_sentence(sentence) for sentence in gold.sentences])


def _cleaned_sentence(sentence: Sentence) -> Sentence:
    graph = sentence.graph
    modal = [replace(triple, label=_modal_label(triple.label)) for triple in sentence.modal]
    return replace(
        sentence,
        graph=_cleaned_graph(graph) if graph else None,
        modal=modal + (_modal_triples(graph) if graph else []),
        temporal=[replace(t, label=_OLD_TEMPORAL.get(t.label, t.label)) for t in sentence.temporal],
        coref=[replace(t, label=_OLD_COREF.get(t.label, t.label)) for t in sentence.coref],
    )


def _modal_label(label: str) -> str:
    """Also mends a strength that was typed onto the end of an older label."""
    return next(filter(label.endswith, _STRENGTHS), _OLD_MODAL.get(label, label))


def _modal_triples(graph: Graph) -> list[Relation]:
    strengths = {a.source: a.value for a in graph.attributes if a.role in _STRENGTH_ROLES}
    sources = {edge.source: edge.target for edge in graph.edges if edge.role == "modal-predicate"}
    return [
        Relation(sources.get(event, AUTHOR), strengths.get(event, _DEFAULT_STRENGTH), event)
        for event in graph.nodes
        if event in strengths or event in sources
    ]


def _cleaned_graph(graph: Graph) -> Graph:
    edges = [edge for edge in graph.edges if edge.role != "modal-predicate"]
    attributes = [_mended(a) for a in graph.attributes if a.role not in _STRENGTH_ROLES]
    return replace(graph, edges=edges, attributes=attributes)


def _mended(attribute: Attribute) -> Attribute:
    if attribute.role == "aspect" and attribute.value in _STRENGTHS:
        return replace(attribute, value="activity")
    if attribute.role in _ROLE_OF_VALUE.values():
        return replace(attribute, role=_ROLE_OF_VALUE.get(attribute.value, attribute.role))
    return attribute
