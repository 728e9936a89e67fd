import pytest

from tests.exports.samples import mill, relations
from umrparse.document import Document, Sentence, Token
from umrparse.exports.index import DocumentIndex
from umrparse.formats.penman_text import decode_graph


def test_chains_are_in_reading_order_and_named_by_their_best_mention():
    index = DocumentIndex(mill())
    assert index.chains == [["s1m", "s2t", "s3m"], ["s1p", "s2p"]]
    assert [index.name(v) for v in ("s2t", "s2p", "author")] == ["old mill", "Vera Lund", "author"]


def test_a_later_name_beats_an_earlier_pronoun():
    document = mill()
    document.sentences.reverse()
    index = DocumentIndex(document)
    assert (index.referent("s1p"), index.name("s2p")) == ("s2p", "Vera Lund")


def test_subsets_and_undefined_variables_join_no_chain():
    document = mill()
    document.sentences[2].coref = relations("s1p subset-of s3f, s9x same-entity s3m")
    assert DocumentIndex(document).chains == [["s1m", "s2t"], ["s1p", "s2p"]]


@pytest.mark.parametrize(
    ("words", "graph", "phrase"),
    [
        ("twelve cats", "(x / cat~1 :quant 12)", "12 cats"),
        ("1,500 left", "(x / person~0 :quant 1500)", "1,500 person"),
        ("1,500 people", "(x / person~0,1 :quant 1500)", "1,500 people"),
        ("Two left", "(x / person~0 :quant 2)", "Two person"),
        ("near the mill", "(x / near-02~0 :ARG2 (m / mill~2))", "near mill"),
        ("before it rained", "(x / before~0 :op1 (r / rain-01~2))", "before rained"),
        ("bakers", "(x / person :ARG0-of (b / bake-01~0))", "bakers"),
        ("Go", "(x / person :refer-person 2nd)", "person (2nd)"),
        ("tea or milk", "(x / or :op1 (t / tea~0) :op2 (m / milk~2))", "tea or milk"),
        ("and", "(x / and~0 :op1 (y / and :op1 x))", "and"),
    ],
)
def test_phrases(words, graph, phrase):
    sentence = Sentence([Token(word) for word in words.split()], decode_graph(graph))
    assert DocumentIndex(Document([sentence])).phrase("x") == phrase


def test_a_frame_is_an_event_only_with_an_aspect_or_a_triple():
    document = mill()
    assert [e.variable for e in DocumentIndex(document).events()] == ["s1f", "s1s", "s2s", "s3r"]
    document.sentences[2].modal += relations("author full-affirmative s3b")
    assert "s3b" in [event.variable for event in DocumentIndex(document).events()]
