from collections import Counter

import networkx
import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from umrparse.amr.decoding import RoleChooser, choose_arcs
from umrparse.amr.lexicon import Lexicon
from umrparse.amr.sketch import Item, Sketch, to_graph
from umrparse.amr.vocabulary import Vocabulary

ROLES = ["ARG0", "ARG1", "ARG2", "^ARG0", "^ARG1", "op", "name", "mod", "polarity"]
LEXICON = Lexicon({}, {"fall-01": "1", "see-01": "01"}, [])
LABELS = st.sampled_from(["cat", "and", "fall-01", "see-01", "name", "=-", "=3"])


@given(st.lists(LABELS, max_size=9), st.integers(0, 999))
def test_any_scores_give_a_well_formed_graph(labels, seed):
    items = [
        Item(label, (i,), ("Jo",) * (label == "name")) for i, label in enumerate([*labels, "dog"])
    ]
    random = np.random.default_rng(seed)
    parents, arcs = random.random((2, len(items), len(items)), dtype=np.float32)
    skeleton = choose_arcs(items, np.log(parents), arcs)
    scores = random.random((len(skeleton.pairs), len(ROLES)), dtype=np.float32)
    chosen = RoleChooser(Vocabulary([], [], ROLES, LEXICON)).choose(items, skeleton, scores)
    graph = to_graph(Sketch(items, chosen, skeleton.root))

    joined = networkx.Graph((edge.source, edge.target) for edge in graph.edges)
    joined.add_node(graph.root)
    assert networkx.is_connected(joined)
    assert set(joined) == set(graph.nodes)
    assert sum(not a.quoted for a in graph.attributes) == sum(item.is_constant for item in items)
    numbered = Counter(
        (x.source, x.role) for x in (*graph.edges, *graph.attributes) if "ARG" in x.role
    )
    for (source, role), count in numbered.items():
        assert count == 1
        assert role[-1] in LEXICON.roles.get(graph.nodes[source].concept, "012")
    for edge in graph.edges:
        assert (edge.role == "name") == (graph.nodes[edge.target].concept == "name")
