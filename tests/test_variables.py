from hypothesis import given

from tests.strategies import graphs
from umrparse import Graph, Node
from umrparse.variables import is_standard, name_variables


def test_names_are_ascii_initials_with_counters():
    concepts = ["person", "pay-01", "Émigré", "王芳", "911", ""]
    graph = Graph("person", {concept: Node(concept) for concept in concepts})
    assert list(name_variables(graph, 3).nodes) == ["s3p", "s3p2", "s3e", "s3x", "s3x2", "s3x3"]


@given(graphs())
def test_only_the_names_change(graph):
    named = name_variables(graph, 12)
    assert all(is_standard(variable, 12) for variable in named.nodes)
    assert named.renamed(dict(zip(named.nodes, graph.nodes, strict=True))) == graph
