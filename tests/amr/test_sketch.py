from hypothesis import given

from tests.strategies import graphs
from umrparse.amr.sketch import Arc, Item, Sketch, to_graph, to_sketch
from umrparse.formats.penman_text import decode_graph
from umrparse.scoring.smatch import smatch_counts


def unnumbered(graph):
    def role(name):
        return name.rstrip("12") if name.startswith("op") else name

    def concept(variable):
        return graph.nodes[variable].concept

    edges = [(concept(e.source), role(e.role), concept(e.target), e.inverted) for e in graph.edges]
    constants = [(concept(a.source), role(a.role), a.value, a.quoted) for a in graph.attributes]
    return concept(graph.root), list(graph.nodes.values()), sorted(edges), sorted(constants)


@given(graphs())
def test_a_graph_survives_the_round_trip_but_for_its_operand_numbers(graph):
    assert unnumbered(to_graph(to_sketch(graph))) == unnumbered(graph)


def test_names_and_constants_come_back_and_wiki_does_not():
    text = '(c / city {} :name (n / name :op1 "New" :op2 "York") :ARG1-of (b / big-01 :polarity -))'
    sketch = to_sketch(decode_graph(text.format(':wiki "New_York_City"')))
    assert [item.label for item in sketch.items] == ["city", "name", "big-01", "=-"]
    assert smatch_counts(to_graph(sketch), decode_graph(text.format(""))).f1 == 1


def test_operands_are_numbered_in_the_order_of_their_items():
    items = [Item("cat"), Item("and"), Item("dog")]
    graph = to_graph(Sketch(items, [Arc(1, "op", 2), Arc(1, "op", 0)], root=1))
    assert [(e.role, graph.nodes[e.target].concept) for e in graph.edges] == [
        ("op1", "cat"),
        ("op2", "dog"),
    ]
