"""Documents for the tests of the exports and the viewer."""

import datetime
import re

from umrparse.document import Document, Relation, Sentence, Token
from umrparse.formats.penman_text import decode_graph
from umrparse.graph import Attribute, Edge, Graph, Node

HOSTILE = [
    "<script>window.hacked=1</script>",
    '"><img/src=x/onerror=window.hacked=1>',
    "</textarea></pre></svg>&amp;",
    "=1+1",
    "{{7*7}}",
]

_MILL = [
    (
        "A storm flooded the old mill on Sunday, Vera Lund said.",
        """(s1s / say-01~11 :ARG0 (s1p / person~9,10 :name (s1n / name :op1 "Vera" :op2 "Lund"))
            :ARG1 (s1f / flood-01~2 :ARG0 (s1s2 / storm~1) :ARG1 (s1m / mill~5 :mod (s1o / old~4))
                :temporal (s1d / date-entity~7) :quote s1s :aspect performance)
            :aspect performance)""",
        "document-creation-time before s1s, s1d contained s1f, s1s before s1d",
        "root modal author, author full-affirmative s1s, author full-affirmative s1p,"
        " s1p full-affirmative s1f",
        "",
    ),
    (
        "She did not sell it.",
        """(s2s / sell-01~3 :ARG0 (s2p / person~0 :refer-person 3rd :refer-number singular)
            :ARG1 (s2t / thing~4 :refer-person 3rd) :polarity - :aspect performance)""",
        "s1f after s2s",
        "root modal author, author full-negative s2s",
        "s1p same-entity s2p, s1m same-entity s2t",
    ),
    (
        "Bakers and 12 farmers may repair the mill.",
        """(s3r / repair-01~5 :ARG0 (s3a / and~1 :op1 (s3p / person :ARG0-of (s3b / bake-01~0))
            :op2 (s3f / farmer~3 :quant 12)) :ARG1 (s3m / mill~7) :aspect performance)""",
        "document-creation-time after s3r",
        "root modal author, author neutral-affirmative s3r",
        "s2t same-entity s3m",
    ),
]


def relations(text):
    return [Relation(*triple.split()) for triple in text.split(",") if triple]


def mill():
    """Three sentences in two paragraphs, with all three layers and offsets into the text."""
    text = f"{_MILL[0][0]} {_MILL[1][0]}\n\n{_MILL[2][0]}"
    sentences = []
    for words, graph, *layers in _MILL:
        matches = re.compile(r"\w+|\S").finditer(
            text, start := text.index(words), start + len(words)
        )
        tokens = [Token(match.group(), *match.span()) for match in matches]
        sentences.append(Sentence(tokens, decode_graph(graph), *map(relations, layers)))
    return Document(sentences, text, "mill", datetime.date(2024, 3, 5))


def naming(text):
    """A document that has `text` wherever a user's text can be."""
    graph = Graph(
        "s1s",
        {"s1s": Node(text, (0,)), "s1p": Node("person", (1,)), "s1n": Node("name")},
        [Edge("s1s", "ARG0", "s1p"), Edge("s1p", "name", "s1n"), Edge("s1s", text, "s1p")],
        [Attribute("s1n", "op1", text, True), Attribute("s1s", "aspect", text, True)],
    )
    triples = [Relation(text, text, "s1s"), Relation("s1p", text, "s1s")]
    sentence = Sentence([Token(text), Token(text)], graph, triples, triples, triples, 0.1, [text])
    return Document([sentence], id=text)


def star(count):
    """A graph of `count` nodes."""
    nodes = {f"s1x{n}": Node("thing") for n in range(count)}
    return Graph("s1x0", nodes, [Edge("s1x0", "mod", variable) for variable in list(nodes)[1:]])
