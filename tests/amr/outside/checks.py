import networkx as nx

from umrparse.document import Token
from umrparse.formats.penman_text import decode_graph, encode_graph
from umrparse.formats.symbols import safe_concept
from umrparse.syntax.words import split_words
from umrparse.variables import name_variables


def words(text):
    return [Token(word) for token in text.split() for word in split_words(token)]


def canonical(graph):
    """A graph or its PENMAN text, as text that does not depend on the variables."""
    graph = decode_graph(graph) if isinstance(graph, str) else graph
    return graph and encode_graph(name_variables(graph, 1))


def assert_well_formed(graph):
    links = nx.Graph((edge.source, edge.target) for edge in graph.edges)
    links.add_node(graph.root)
    assert nx.node_connected_component(links, graph.root) == set(graph.nodes)
    assert all(node.concept == safe_concept(node.concept) for node in graph.nodes.values())
    reread = decode_graph(encode_graph(graph))
    assert reread.nodes == graph.nodes
    assert sorted(map(hash, reread.edges)) == sorted(map(hash, graph.edges))
    assert set(reread.attributes) == set(graph.attributes)
