from hypothesis import given

from tests.strategies import graphs
from umrparse.amr.aligner import Aligner
from umrparse.document import Token
from umrparse.formats.penman_text import decode_graph


def words(text):
    return [Token(word, lemma=word.lower()) for word in text.split()]


def aligned(amr, text):
    graph = Aligner().align(decode_graph(amr), words(text))
    return {variable: node.tokens for variable, node in graph.nodes.items()}


def test_names_derived_words_and_modals():
    amr = """(p / possible-01 :ARG1 (v / visit-01 :ARG0 (r / person :ARG0-of (t / teach-01))
        :ARG1 (c / city :name (n / name :op1 "New" :op2 "York"))))"""
    found = aligned(amr, "The teacher can visit New York")
    assert found == {"p": (2,), "v": (3,), "r": (1,), "t": (1,), "c": (4, 5), "n": (4, 5)}


def test_repeated_words_go_to_their_neighbours():
    amr = "(s / see-01 :ARG1 (d / dog :mod (b / brown)) :ARG0 (e / dog :mod (o / old)))"
    found = aligned(amr, "The old dog will see the brown dog")
    assert (found["e"], found["d"]) == ((2,), (7,))


@given(graphs())
def test_every_node_gets_words_and_nothing_else_changes(graph):
    before = graph.copy()
    result = Aligner().align(graph, words("the cat will say it want"))
    assert graph == before
    assert (result.root, result.edges, result.attributes) == (
        graph.root,
        graph.edges,
        graph.attributes,
    )
    for variable, node in graph.nodes.items():
        found = result.nodes[variable]
        assert found.concept == node.concept
        assert found.tokens == (node.tokens or found.tokens)
        assert found.tokens
        assert set(found.tokens) <= set(range(6))


def test_f1_against_the_gold_alignments(corpora):
    from eval.aligner import aligner_scores

    assert all(float(row[-1]) >= 90 for row in aligner_scores().rows)
