import re
from itertools import combinations
from xml.etree import ElementTree

import pytest
from hypothesis import given

from tests.exports.samples import HOSTILE, mill, naming, star
from tests.strategies import graphs
from umrparse.errors import InputError
from umrparse.exports.diagram import to_diagram
from umrparse.exports.panels import MAX_WIDTH
from umrparse.exports.svg import graph_svg
from umrparse.graph import Edge, Graph, Node
from umrparse.limits import MAX_DRAWN_NODES


def boxes(graph):
    groups = ElementTree.fromstring(graph_svg(graph)).findall(".//{*}g[@data-v]")
    return {group.get("data-v"): group for group in groups}


def extent(group):
    x, y = map(float, re.findall(r"-?\d+", group.get("transform")))
    rectangle = group.find("{*}rect")
    return x, y, x + float(rectangle.get("width")), y + float(rectangle.get("height"))


def test_a_name_is_written_in_its_entity():
    person = boxes(mill().sentences[0].graph)["s1p s1n"]
    assert list(person.itertext()) == [":ARG0", "s1p", "person", ':name "Vera Lund"']


def test_children_run_downwards_in_their_order():
    drawn = {v: extent(group) for v, group in boxes(mill().sentences[0].graph).items()}
    assert drawn["s1s2"][1] < drawn["s1m"][1] < drawn["s1d"][1]
    assert drawn["s1s"][2] < drawn["s1f"][0]


@given(graphs(max_nodes=14))
def test_the_diagram_holds_every_edge(graph):
    diagram = to_diagram(graph)
    names = [box.variables[0] for box in diagram.boxes]
    shown = [Edge(names[a.source], a.role, names[a.target]) for a in diagram.arrows]
    for name, box in zip(names, diagram.boxes, strict=True):
        shown += [Edge(name, "name", variable) for variable in box.variables[1:]]
        if box.role.endswith("-of"):
            shown.append(Edge(name, box.role.removesuffix("-of"), names[box.parent]))
        elif box.role:
            shown.append(Edge(names[box.parent], box.role, name))
    assert sorted(shown, key=graph.edges.index) == graph.edges


@given(graphs(max_nodes=14))
def test_every_node_has_a_box_and_none_overlap(graph):
    assert sorted(" ".join(boxes(graph)).split()) == sorted(graph.nodes)
    for panel in ElementTree.fromstring(graph_svg(graph)).findall("{*}g"):
        for a, b in combinations(map(extent, panel.findall("{*}g[@data-v]")), 2):
            assert a[2] <= b[0] or b[2] <= a[0] or a[3] <= b[1] or b[3] <= a[1]


def test_a_deep_graph_continues_below_and_keeps_its_reentrancy():
    nodes = {f"n{n}": Node("believe-01") for n in range(30)}
    edges = [Edge(f"n{n}", "ARG1", f"n{n + 1}") for n in range(29)] + [Edge("n29", "quote", "n0")]
    picture = ElementTree.fromstring(graph_svg(Graph("n0", nodes, edges)))
    texts = list(picture.itertext())
    assert int(picture.get("width")) < MAX_WIDTH + 20
    assert texts.count("↓ continues below") == texts.count("↑ continued") > 1
    assert texts.count(":ARG1") == 29
    assert ":quote → n0 believe-01" in texts


def test_loops_and_detached_nodes_are_drawn():
    graph = Graph("a", {"a": Node("cat"), "b": Node("dog")}, [Edge("a", "mod", "a")])
    assert list(boxes(graph)) == ["a", "b"]
    assert ">:mod<" in graph_svg(graph)


@pytest.mark.parametrize("text", [*HOSTILE, "\\N\\", "x" * 300])
def test_text_stays_text(text):
    drawn = boxes(naming(text).sentences[0].graph)["s1s"]
    assert "".join(line.text for line in drawn.findall("{*}text[@class='concept']")) == text


def test_control_characters_leave_the_file_readable():
    assert "a\ufffd" in boxes(naming("a\x07").sentences[0].graph)["s1s"].itertext()


def test_the_limit():
    assert len(boxes(star(MAX_DRAWN_NODES))) == MAX_DRAWN_NODES
    with pytest.raises(InputError, match="too large to draw"):
        graph_svg(star(MAX_DRAWN_NODES + 1))
