import copy

import networkx as nx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.convert.cases import convert, shipped, words
from umrparse.convert.converter import Converter
from umrparse.document import Document, Sentence
from umrparse.errors import InputError
from umrparse.formats.umr_writer import write_umr
from umrparse.graph import Attribute, Edge, Graph, Node
from umrparse.validation import validate

CONCEPTS = """possible-01 obligate-01 maybe cause-01 and multi-sentence even-if say-01 claim-01
    go-02 cat city name i this nobody very other amr-unknown be-located-at-91 have-org-role-91
    contrast-01 except-01 have-degree-91 group"""
ROLES = """ARG0 ARG1 ARG1 ARG2 ARG9 op1 op2 op5 snt1 domain mod name time location poss degree
    consist-of concession polarity prep-x quote aspect wiki li"""
VALUES = ["-", "3", "1.5", "Ash", "state", ""]
WORDS = """there/EX/expl/1 is=be/VBZ cats/NNS/nsubj/1 is=be/VBZ/cop/4 mine/PRP$ ran/VBD ? " """


@st.composite
def garbage(draw):
    """Graphs that no parser should write: cyclic, in pieces, with any role anywhere."""
    variables = st.sampled_from(["a", "b", "c", "d", "e", "u1"])
    tokens = st.lists(st.integers(-1, 9), max_size=3).map(tuple)
    nodes = draw(
        st.dictionaries(variables, st.builds(Node, st.sampled_from(CONCEPTS.split()), tokens))
    )
    roles, flags = st.sampled_from(ROLES.split()), st.booleans()
    edges = draw(st.lists(st.builds(Edge, variables, roles, variables, flags), max_size=12))
    constants = st.builds(Attribute, variables, roles, st.sampled_from(VALUES), flags, tokens)
    return Graph(draw(variables), nodes, edges, draw(st.lists(constants, max_size=4)))


def check_well_formed(conversion, sentence):
    graph = conversion.graph
    undirected = nx.Graph((edge.source, edge.target) for edge in graph.edges)
    undirected.add_node(graph.root)
    assert set(undirected) == set(graph.nodes) and nx.is_connected(undirected)
    assert len(set(graph.edges)) == len(graph.edges)
    for node in graph.nodes.values():
        assert all(0 <= token < len(sentence) for token in node.tokens)
        assert not node.tokens or node.tokens == tuple(range(node.tokens[0], node.tokens[-1] + 1))
    assert all(graph.value(event, "aspect") for event in conversion.modal)
    problems = validate(write_umr(Document([Sentence(sentence, graph)])))
    # The validator takes any node with a numbered argument for an event; annotators do not.
    assert not [problem for problem in problems if "events with no" not in problem.message]


@settings(max_examples=300)
@given(garbage(), st.booleans())
def test_any_graph_becomes_well_formed_and_is_left_as_it_was(amr, tagged):
    before, sentence = copy.deepcopy(amr), words(WORDS)
    aspects = dict.fromkeys(range(len(sentence)), {"habitual": 1.0}) if tagged else None
    check_well_formed(shipped().convert(amr, sentence, aspects), sentence)
    assert amr == before


@pytest.mark.parametrize(
    ("concept", "role", "nodes_a_level"),
    [("possible-01", "ARG1", 0), ("and", "op1", 0), ("cause-01", "ARG1", 1), ("cat", "domain", 2)],
)
def test_a_very_deep_graph(concept, role, nodes_a_level):
    size = 2000
    nodes = {f"v{n}": Node(concept) for n in range(size)} | {f"v{size}": Node("go-02")}
    edges = [Edge(f"v{n}", role, f"v{n + 1}") for n in range(size)]
    graph = shipped().convert(Graph("v0", nodes, edges), []).graph
    assert len(graph.nodes) == nodes_a_level * size + 1


def test_the_rules_that_fired_are_named():
    assert convert("(g / go-02~e.1 :ARG0 (i / i~e.0) :time (n / now))", "I went/VBD").rules == [
        "pronoun: i",
        "role :time to :temporal: go-02",
        "aspect performance (default): go-02",
    ]


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("roles", "amr\tumr\theads\tfillers\ntime\ttemporl", "cannot be 'temporl' .try temporal"),
        ("concepts", "amr\tumr\targuments\tunless\na\tb\t0-1", "not an argument shift"),
        ("entity-types", "amr\tumr\ncity\tbig town", "is not a concept"),
        ("degrees", "amr\tdegree\nvery", "column 'degree' is empty"),
    ],
)
def test_a_bad_row_is_refused_with_its_line(tmp_path, name, text, message):
    (tmp_path / f"{name}.tsv").write_text(text)
    with pytest.raises(InputError, match=rf"{name}\.tsv:2: .*{message}"):
        Converter(tmp_path)
