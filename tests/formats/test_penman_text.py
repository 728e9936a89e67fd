import penman
import pytest
from hypothesis import given, settings
from penman.models.amr import model

from tests.formats.samples import damaged, meaning
from tests.strategies import graphs
from umrparse import Attribute, Edge, Graph, InputError, Node
from umrparse.formats.penman_text import decode_graph, encode_graph, to_penman
from umrparse.limits import MAX_GRAPH_DEPTH, MAX_GRAPH_NODES

TEXT = '(w / want-01~e.1 :ARG0~e.0 b :ARG1-of (b / boy~e.2,3 :name "a (b) :c~1"~e.4) :time 23:45)'


def flat(text):
    return " ".join(encode_graph(decode_graph(text)).split())


def test_decodes_inversions_alignments_and_constants():
    graph = decode_graph("# ::snt a comment\n" + TEXT)
    assert graph.nodes == {"w": Node("want-01", (1,)), "b": Node("boy", (2, 3))}
    assert graph.edges == [Edge("w", "ARG0", "b"), Edge("b", "ARG1", "w")]
    assert [edge.inverted for edge in graph.edges] == [False, True]
    assert graph.attributes[0] == Attribute("b", "name", "a (b) :c~1", quoted=True)
    assert (graph.attributes[0].tokens, graph.value("w", "time")) == ((4,), "23:45")


def test_consist_of_is_no_inversion():
    assert decode_graph("(a / a :consist-of (b / b))").edges == [Edge("a", "consist-of", "b")]


@pytest.mark.parametrize(
    "text",
    ["", "a", "(a)", "(a / b", "(a / b))", "(a / b :c)", '(a / b :c "d)', "(a / b) (c / d)"]
    + ["(a / b :c (a / d))", "(a / b c)", ":a (b / c)"]
    + [
        pytest.param(
            "(a / b" + "".join(f" :c (d{n} / e)" for n in range(MAX_GRAPH_NODES)) + ")", id="large"
        )
    ],
)
def test_bad_text_is_an_input_error(text):
    with pytest.raises(InputError):
        decode_graph(text)


@settings(max_examples=200)
@given(damaged(TEXT))
def test_damaged_text_is_refused_or_gives_a_whole_graph(text):
    try:
        graph = decode_graph(text)
    except InputError as error:
        assert error.line >= 1
    else:
        assert {graph.root, *(edge.target for edge in graph.edges)} <= set(graph.nodes)


@settings(max_examples=200)
@given(graphs())
def test_round_trip_agrees_with_penman(graph):
    text = encode_graph(graph, alignments=True)
    assert meaning(decode_graph(text)) == meaning(graph)
    assert set(penman.decode(text, model).triples) == set(to_penman(graph).triples)
    assert encode_graph(decode_graph(encode_graph(graph))) == encode_graph(graph)


@pytest.mark.parametrize(
    ("text", "written"),
    [
        ("(a / a :ARG1 b :ARG0 (b / b))", "(a / a :ARG1 (b / b) :ARG0 b)"),
        ("(a / a :ARG0 (b / b :ARG1 a))", "(a / a :ARG0 (b / b) :ARG1-of b)"),
        ("(a / a :ARG1 (b / b :quote a))", "(a / a :ARG1 (b / b :quote a))"),
        ("(a / a :ARG1-of (b / b) :mod (c / c))", "(a / a :ARG1-of (b / b) :mod (c / c))"),
    ],
)
def test_layout(text, written):
    assert flat(text) == written


def test_an_edge_is_turned_to_reach_a_node():
    graph = Graph("a", {"a": Node("a"), "b": Node("b")}, [Edge("b", "ARG0", "a")])
    assert encode_graph(graph) == "(a / a\n    :ARG0-of (b / b))"


def test_a_shallower_layout_is_found_before_any_edge_is_added():
    names = [f"x{n}" for n in range(2 * MAX_GRAPH_DEPTH)]
    edges = [Edge(a, "ARG1", b) for a, b in zip(names, names[1:], strict=False)]
    edges += [Edge(name, "ARG0", names[0]) for name in names[2:]]
    graph = Graph(names[0], dict.fromkeys(names, Node("x")), edges)
    assert meaning(decode_graph(encode_graph(graph))) == meaning(graph)
