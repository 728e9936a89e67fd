from itertools import product

from hypothesis import given
from hypothesis import strategies as st

from umrparse.scoring.closure import Closure, Step

NODES = range(6)


def closure(arcs, size=NODES.stop):
    return Closure(arcs, size, single_visit=False)


@given(st.sets(st.tuples(st.sampled_from(NODES), st.sampled_from(NODES)), max_size=10))
def test_precedence_is_the_transitive_closure_even_with_cycles(pairs):
    facts = closure([(a, Step.PRECEDE, b) for a, b in pairs])
    for middle, a, b in product(NODES, repeat=3):
        if (a, middle) in pairs and (middle, b) in pairs:
            pairs.add((a, b))
    assert {(a, b) for a, b in product(NODES, NODES) if facts.holds((a, Step.PRECEDE, b))} == pairs


def test_overlap_is_unordered_and_does_not_compose():
    facts = closure([(0, Step.OVERLAP, 1), (1, Step.OVERLAP, 2)])
    assert facts.holds((1, Step.OVERLAP, 0))
    assert not facts.holds((0, Step.OVERLAP, 2))


def test_each_group_weighs_its_number_of_nodes():
    ours = closure([(0, Step.PRECEDE, 1), (1, Step.PRECEDE, 2), (3, Step.PRECEDE, 4)])
    assert ours.credit(closure([(0, Step.PRECEDE, 2), (3, Step.PRECEDE, 4)])) == (3 / 3 + 2, 5)


def test_a_long_chain_needs_no_recursion():
    size = 3000
    chain = [(n, Step.ENTITY, n + 1) for n in range(size - 1)]
    facts = closure(chain + [(b, step, a) for a, step, b in chain], size)
    assert facts.holds((size - 1, Step.ENTITY, 0))
    assert facts.credit(facts) == (size, size)
