import networkx as nx
import pytest
from hypothesis import given

from tests.exports.samples import HOSTILE, mill, naming
from tests.strategies import documents
from umrparse.exports.network import to_networkx, write_graphml


def test_layers_join_the_sentences():
    network = to_networkx(mill())
    assert nx.is_weakly_connected(network)
    assert list(network["s1p"]["s2p"].values()) == [{"layer": "coref", "label": "same-entity"}]
    assert network.nodes["author"]["kind"] == "keyword"
    assert network.nodes["s2p"]["entity"] == "s1p"
    assert network.nodes["s2s"].items() >= {"kind": "event", ":polarity": "-", "top": True}.items()


def test_an_inverted_role_points_from_the_predicate():
    assert [edge["label"] for edge in to_networkx(mill())["s3b"]["s3p"].values()] == ["ARG0"]


@pytest.mark.parametrize("text", [*HOSTILE, "王芳\u2028x"])
def test_text_stays_text(text):
    assert nx.parse_graphml(write_graphml(naming(text))).nodes["s1s"]["words"] == text


def test_control_characters_leave_the_file_readable():
    assert nx.parse_graphml(write_graphml(naming("a\x07"))).nodes["s1s"]["words"] == "a\ufffd"


@given(documents())
def test_graphml_holds_the_network(document):
    network = to_networkx(document)
    read = nx.parse_graphml(write_graphml(document), force_multigraph=True)
    assert dict(read.nodes(data=True)) == dict(network.nodes(data=True))
    assert sorted(read.edges(keys=True, data="label")) == sorted(
        network.edges(keys=True, data="label")
    )
    in_graphs = sum(len(sentence.graph.edges) for sentence in document.sentences)
    assert [layer for *_, layer in read.edges(data="layer")].count("sentence") == in_graphs
