import copy
from dataclasses import replace

from hypothesis import given
from hypothesis import strategies as st

from tests.strategies import graphs
from umrparse import Attribute, Document, Graph, Node, Sentence, Token
from umrparse.formats.inputs import read_input
from umrparse.syntax.regroup import restore_tokens

TOKENS = ["Mira", "won't", "20-year", "spying.", "(U.S.)", '"Go!"', "--", "cats", "saw", "?!"]


def test_tokens_get_the_ud_of_their_head_word(analyser):
    document = read_input("She won't stop smiling.", "tokens")
    (sentence,) = restore_tokens(analyser.analyse(document), document).sentences
    assert [(t.text, t.deprel, t.head) for t in sentence.tokens] == [
        ("She", "nsubj", 2),
        ("won't", "aux", 2),
        ("stop", "root", None),
        ("smiling.", "xcomp", 2),
    ]
    assert (sentence.tokens[3].start, sentence.tokens[3].end) == (15, 23)


def test_new_alignments_are_mapped_back(analyser):
    document = read_input("A 20-year wait.", "tokens")
    parsed = analyser.analyse(document)
    nodes = {"w": Node("wait-01", (4,)), "t": Node("temporal-quantity", (1, 3))}
    parsed.sentences[0].graph = Graph("w", nodes, [], [Attribute("t", "quant", "20", tokens=(1,))])
    graph = restore_tokens(parsed, document).sentences[0].graph
    assert [node.tokens for node in graph.nodes.values()] == [(2,), (1,)]
    assert graph.attributes[0].tokens == (1,)


def test_given_alignments_cover_all_of_a_tokens_words(analyser):
    graph = Graph("y", {"y": Node("year", (1,)), "w": Node("wait-01", (2, 0, 2))})
    document = Document([Sentence([Token("A"), Token("20-year"), Token("wait")], graph)])
    parsed = analyser.analyse(document)
    assert parsed.sentences[0].graph.nodes["y"].tokens == (1, 2, 3)
    assert restore_tokens(parsed, document).sentences[0].graph == graph


def test_running_text_keeps_its_words(analyser):
    document = read_input("I won't.", "text")
    assert restore_tokens(analyser.analyse(document), document).sentences[0].words[1] == "wo"


@given(st.lists(st.sampled_from(TOKENS), min_size=6, max_size=6), graphs(token_count=6))
def test_the_round_trip_keeps_tokens_and_graph_and_gives_a_tree(analyser, words, graph):
    document = Document([Sentence([Token(word) for word in words], graph)])
    before = copy.deepcopy(document)
    parsed = analyser.analyse(document)
    (sentence,) = restore_tokens(parsed, document).sentences
    assert (sentence.words, sentence.graph) == (words, graph)
    for token in sentence.tokens:
        for _ in words:
            token = token if token.head is None else sentence.tokens[token.head]
        assert token.head is None
    assert sum(token.head is None for token in sentence.tokens) == 1
    parsed.sentences[0].fallbacks.append("changed")
    parsed.sentences[0].graph.nodes[graph.root] = replace(graph.nodes[graph.root], concept="new")
    assert document == before
