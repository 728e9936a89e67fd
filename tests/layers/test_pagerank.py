import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from scipy import sparse

from umrparse.layers.pagerank import PageRank


@given(st.lists(st.tuples(st.integers(0, 5), st.integers(0, 5)), min_size=1))
def test_the_walk_is_the_start_of_the_power_series(edges):
    links = np.zeros((6, 6))
    for first, second in edges:
        links[first, second] = links[second, first] = 1
    step = 0.85 * links / np.maximum(links.sum(axis=1, keepdims=True), 1)
    expected = sum(np.linalg.matrix_power(step, power) for power in range(4))
    pagerank, seeds = PageRank(np.array(edges), 6), sparse.eye_array(6, format="csr")
    assert np.allclose(pagerank.walk(seeds).toarray(), expected)
    assert np.allclose(pagerank.walk(seeds, np.array([4, 1, 4])).toarray(), expected[:, [4, 1, 4]])
