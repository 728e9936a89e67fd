import random

import networkx as nx
import pytest

from umrparse import _point_order
from umrparse.temporal_order import TemporalOrder

LABELS = ["before", "after", "overlap", "contained", "contains", "same-event"]


@pytest.mark.parametrize(
    ("links", "accepted"),
    [
        ("a after b, b after c, a before c", False),
        ("a after b, b after c, c before a", True),
        ("a after b, a overlap b", False),
        ("a overlap b, b overlap c, a after c", True),
        ("a overlap b, b after c, c overlap d, d after a", False),
        ("day contained a, day after b, a before b", False),
        ("day contained a, a after b, day overlap b", True),
        ("a contains day, day after b, a before b", False),
        ("a contained b, b contained a", False),
        ("a contained b, a overlap b", True),
        ("a after b, b same-event c, c after a", False),
        ("a after b, b after c, a same-event c", False),
        ("a after a", False),
        ("a after b, b depends-on a", True),
    ],
)
def test_the_last_link(links, accepted):
    order = TemporalOrder()
    *earlier, last = [order.add(*link.split()) for link in links.split(", ")]
    assert (all(earlier), last) == (True, accepted)


def is_possible(links, count):
    """The same question, answered from scratch."""
    same = nx.utils.UnionFind(range(count))
    for first, label, second in links:
        if label == "same-event":
            same.union(first, second)
    points = nx.DiGraph(((same[event], 0), (same[event], 1)) for event in range(count))
    for first, label, second in links:
        (a0, a1), (b0, b1) = ([(same[event], end) for end in (0, 1)] for event in (first, second))
        edges = {
            "after": [(a1, b0)],
            "before": [(b1, a0)],
            "overlap": [(a0, b1), (b0, a1)],
            "contained": [(a0, b0), (b1, a1)],
            "contains": [(b0, a0), (a1, b1)],
        }
        points.add_edges_from(edges.get(label, []))
    return nx.is_directed_acyclic_graph(points)


@pytest.mark.parametrize("seed", range(20))
def test_agrees_with_a_check_from_scratch(seed, monkeypatch):
    monkeypatch.setattr(_point_order, "_RANK_GAP", 2)  # so that ranks run out all the time
    choose, order, kept = random.Random(seed), TemporalOrder(), []
    for _ in range(60):
        link = choose.randrange(14), choose.choice(LABELS), choose.randrange(14)
        possible = is_possible([*kept, link], 14)
        assert order.add(*link) == possible
        kept += [link] if possible else []


def test_long_chains_on_both_sides_of_the_document_time():
    order = TemporalOrder()
    for event in range(3000):
        assert order.add("now", "after" if event % 2 else "before", event)
        assert event < 2 or order.add(event - 2, "after", event)
    assert not order.add(2999, "after", 0)
