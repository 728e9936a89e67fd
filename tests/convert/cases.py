"""A compact notation for the converter's test cases."""

from functools import cache

from umrparse.convert.converter import Converter
from umrparse.document import Token
from umrparse.formats.penman_text import decode_graph, encode_graph
from umrparse.scoring.smatch import smatch_counts

_UPOS = {"NNP": "PROPN", "NN": "NOUN", "VB": "VERB", "JJ": "ADJ", "RB": "ADV", "PRP": "PRON"}
_FEATS = {"NN": {"Number": "Sing"}, "NNS": {"Number": "Plur"}, "PRP$": {"Poss": "Yes"}}


def _token(spec):
    spelling, xpos, deprel, head = [*spec.split("/"), "", "", ""][:4]
    text, _, lemma = spelling.partition("=")
    upos = next((upos for prefix, upos in _UPOS.items() if xpos.startswith(prefix)), "X")
    return Token(
        text,
        lemma=lemma or text,
        upos="AUX" if deprel in ("cop", "aux") else upos,
        xpos=xpos,
        feats=_FEATS.get(xpos, {}),
        head=int(head) if head else None,
        deprel=deprel,
    )


def words(specs):
    """Words written as `text[=lemma][/XPOS[/deprel[/head]]]`, with 0-based heads."""
    return [_token(spec) for spec in specs.split()]


@cache
def shipped():
    return Converter()


def convert(amr, sentence="", aspects=None):
    return shipped().convert(decode_graph(amr), words(sentence), aspects)


def check(amr, sentence, umr):
    """Convert, and compare with `umr` whatever the variables and the layout."""
    conversion = convert(amr, sentence)
    counts = smatch_counts(conversion.graph, decode_graph(umr))
    assert counts.f1 == 1, encode_graph(conversion.graph)
    return conversion


def find(graph, concept):
    (variable,) = (variable for variable, node in graph.nodes.items() if node.concept == concept)
    return variable
