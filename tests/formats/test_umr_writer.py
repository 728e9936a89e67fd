import copy
from dataclasses import replace

import ancast
import penman
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.formats.samples import SAMPLE, meaning
from tests.strategies import documents
from umrparse import Attribute, Document, Edge, Graph, Node, Relation, Sentence, Token
from umrparse.formats.penman_text import decode_graph
from umrparse.formats.umr_reader import read_umr
from umrparse.formats.umr_writer import write_umr
from umrparse.limits import MAX_GRAPH_DEPTH
from umrparse.validation import validate

TEXT = st.text(max_size=8) | st.sampled_from(
    ["# alignment:", "# :: snt9", "a :: b", "a\\", 'a\\"', "s1x", "-3.5", "(", "~e.1", "“a"]
)


def sentence(graph, words="a b c d e f", **fields):
    return Sentence([Token(word) for word in words.split()], graph, **fields)


def rewritten(*sentences):
    reading = read_umr(write_umr(Document(list(sentences))))
    assert reading.repairs == []
    return reading.document.sentences


def graph_blocks(text):
    return [block for block in text.split("\n\n") if block.startswith("# sentence level graph:")]


def sentences_read_by_ancast(text):
    match = ancast.document.DocumentMatch(format="umr")
    pieces = text.strip().split("\n\n\n")
    match.compute_scores(pieces, pieces)
    return len(match.labeled_scores)


def test_a_valid_file_is_written_back_unchanged():
    assert write_umr(read_umr(SAMPLE).document) == SAMPLE


@given(documents())
def test_round_trip(document):
    before = copy.deepcopy(document)
    reading = read_umr(write_umr(document))
    assert (reading.repairs, document) == ([], before)
    assert write_umr(reading.document) == write_umr(document)
    assert (reading.document.id, reading.document.date) == (document.id, document.date)
    for read, given_one in zip(reading.document.sentences, document.sentences, strict=True):
        assert meaning(read.graph) == meaning(given_one.graph)
        assert replace(read, graph=None) == replace(given_one, graph=None)


@settings(max_examples=25)
@given(documents())
def test_output_is_valid_and_other_tools_read_it(document):
    text = write_umr(document)
    errors = [p.message for p in validate(text) if p.severity == "error"]
    assert [message for message in errors if "contradiction" not in message] == []
    assert sentences_read_by_ancast(text) == len(document.sentences)
    for block, one in zip(graph_blocks(text), document.sentences, strict=True):
        assert penman.decode(block).variables() == set(one.graph.nodes)


@settings(max_examples=150)
@given(TEXT, TEXT, st.booleans())
def test_any_text_stays_text(text, other, quoted):
    graph = Graph("x", {"x": Node(text)}, [], [Attribute("x", "value", text, quoted)])
    tokens = [Token(word) for word in (text, "#", "sentence", "level", "graph:", other)]
    meta = {f"k{other}": text, "#": text, "Gloss:": other}
    written = write_umr(Document([Sentence(tokens, graph, meta=meta)], id=text))
    reading = read_umr(written)
    [read] = reading.document.sentences
    assert (reading.repairs, len(read.tokens), reading.document.id) == ([], 6, text or None)
    assert len(penman.decode(graph_blocks(written)[0]).triples) == 2
    assert sentences_read_by_ancast(written) == 1
    fields = written.split("\n")[1].split("::")[1:]
    assert all(" =" in field for field in fields)


@pytest.mark.parametrize(
    ("value", "written"),
    [(value, value) for value in ("-", "3", "-3", "1.5", "state")]
    + [
        (value, f'"{value}"')
        for value in ("-3.5", "24/7", "23:45", "s1x", "s9z", "http://a.b/(c)#d")
    ],
)
def test_constants_are_quoted_unless_they_are_legal_atoms(value, written):
    graph = Graph("s1x", {"s1x": Node("x")}, [], [Attribute("s1x", "value", value)])
    assert f":value {written})" in write_umr(Document([sentence(graph)]))


def test_an_inverted_role_gets_a_node_for_its_constant():
    text = write_umr(Document([sentence(decode_graph("(a / a :quant-of 3)"))]))
    assert ":quant-of (s1s / string-entity\n        :value 3)" in text
    assert sentences_read_by_ancast(text) == 1


def test_only_illegal_variables_are_renamed_and_triples_follow():
    first, second = rewritten(
        sentence(decode_graph("(p / person :mod (s1p / pale))")),
        sentence(
            decode_graph("(s2s0 / see-01 :ARG0 (s7p / person))"),
            coref=[Relation("p", "same-entity", "s7p")],
        ),
    )
    assert (list(first.graph.nodes), list(second.graph.nodes)) == (["s1p2", "s1p"], ["s2s", "s2p"])
    assert second.coref == [Relation("s1p2", "same-entity", "s2p")]


def test_the_root_triple_leads_the_modal_group():
    modal = [Relation("author", "full-negative", "s1g"), Relation("root", "modal", "author")]
    assert rewritten(sentence(decode_graph("(s1g / go)"), modal=modal))[0].modal == modal[::-1]


def test_no_block_is_empty():
    text = write_umr(Document([sentence(None)]))
    assert "(s1u / umr-empty)" in text
    assert text.endswith("# document level annotation:\n(s1s0 / sentence)\n\n\n")
    assert read_umr(text).document.sentences == [sentence(None)]


def test_an_alignment_with_a_gap_is_written_as_one_range_and_survives():
    text = write_umr(Document([sentence(decode_graph("(s1g / give-up~e.0,3,4)"))]))
    assert "\ns1g: 4-5\n" in text
    assert sentences_read_by_ancast(text) == 1
    assert read_umr(text).document.sentences[0].graph.nodes["s1g"].tokens == (0, 3, 4)
    by_hand = read_umr(text.replace("s1g: 4-5", "s1g: 2-2"))
    assert by_hand.document.sentences[0].graph.nodes["s1g"].tokens == (1,)


@pytest.mark.parametrize("linked", [True, False], ids=["chain", "disconnected"])
def test_nodes_out_of_reach_are_hung_from_the_root_and_marked(linked):
    names = [f"s1x{n}" for n in range(3 * MAX_GRAPH_DEPTH)]
    edges = [Edge(a, "mod", b) for a, b in zip(names, names[1:], strict=False) if linked]
    [read] = rewritten(sentence(Graph(names[0], dict.fromkeys(names, Node("x")), edges)))
    assert set(read.graph.nodes) == set(names)
    assert {edge for edge in read.graph.edges if edge.role != "other-role"} == set(edges)
    assert read.fallbacks == ["attached-to-root"]
