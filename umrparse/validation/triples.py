"""Checks of the document-level triples."""

from collections.abc import Iterator, Mapping

from umrparse.document import KEYWORDS, LAYERS, Layer, Relation
from umrparse.formats._scanning import excerpt
from umrparse.formats.reading import Reading
from umrparse.temporal_order import TemporalOrder
from umrparse.validation.inventory import inventory
from umrparse.validation.problems import Problem, error, warning
from umrparse.variables import sentence_number_of

_KEYWORD_PAIRS = {("root", "author"), ("author", "have-condition-91")}


def _triples(reading: Reading) -> Iterator[tuple[int, Layer, Relation, int]]:
    """The sentence index, layer, triple and line of each triple, in the order of the file."""
    for index, (sentence, lines) in enumerate(
        zip(reading.document.sentences, reading.lines, strict=True)
    ):
        for layer in LAYERS:
            for relation, line in zip(sentence.layer(layer), lines.relations[layer], strict=True):
                yield index, layer, relation, line


def _check_ends(
    relation: Relation, line: int, index: int, homes: Mapping[str, int]
) -> Iterator[Problem]:
    ends = relation.first, relation.second
    variables = [end for end in ends if end not in KEYWORDS]
    for end in variables:
        if end not in homes:
            yield error(line, f"{excerpt(end)} is neither a node nor a keyword")
        elif homes[end] > index:
            yield error(line, f"{excerpt(end)} is a node of a later sentence")
    if all(homes.get(end, index) < index for end in variables) and ends not in _KEYWORD_PAIRS:
        yield warning(line, "neither end is a node of this sentence")
    elif homes.get(relation.second, index) < index:
        yield warning(line, "the second end is in an earlier sentence, which metAMoRphosED rejects")


def _contradiction(relation: Relation) -> str:
    if relation.first == relation.second:
        return f"{excerpt(relation.first)} is :{relation.label} itself"
    ends = f"{excerpt(relation.first)} :{relation.label} {excerpt(relation.second)}"
    return f"temporal contradiction: {ends} cannot hold with the earlier triples"


def check_triples(reading: Reading) -> Iterator[Problem]:
    homes = {v: index for index, lines in enumerate(reading.lines) for v in lines.graph.nodes}
    # The nodes of an unread graph are unknown, and its own error says enough.
    unread = {loss.sentence for loss in reading.losses if loss.kind == "graph"}
    unknown = {reading.lines[index].number for index in unread}
    order = TemporalOrder()
    for index, layer, relation, line in _triples(reading):
        if unknown.isdisjoint(map(sentence_number_of, (relation.first, relation.second))):
            yield from _check_ends(relation, line, index, homes)
        is_temporal = layer == "temporal" or relation.label == "same-event"
        if relation.label not in inventory(layer):
            yield error(line, f"unknown {layer} label {excerpt(':' + relation.label)}")
        elif is_temporal and not order.add(relation.first, relation.label, relation.second):
            yield error(line, _contradiction(relation))
