"""Personalised PageRank over WordNet's synsets, for many short walks at once."""

import numpy as np
from scipy import sparse

from umrparse.layers.inventory import Floats, Indices

_DAMPING = 0.85
_STEPS = 3
# A synset passes its mass on only if each neighbour gets this much, which bounds a walk's work.
_LEAST_SHARE = 1e-3


class PageRank:
    """`edges` has a pair of synsets in each row, and is read both ways."""

    def __init__(self, edges: Indices, size: int) -> None:
        self.size = size
        links = sparse.csr_array((np.ones(len(edges), bool), edges.T), shape=(size, size))
        self._links = (links + links.T).astype(np.float32)
        self.degrees: Floats = np.maximum(self._links.sum(axis=1), 1)

    def _shares(self, mass: sparse.csr_array) -> sparse.csr_array:
        shares = mass.copy()
        shares.data *= _DAMPING / self.degrees[shares.indices]
        shares.data[shares.data < _LEAST_SHARE] = 0
        shares.eliminate_zeros()
        return shares

    def walk(self, seeds: sparse.csr_array, ends: Indices | None = None) -> sparse.csr_array:
        """For each row of `seeds`, the mass that reaches each synset, or each of `ends`."""
        total = mass = seeds
        for _ in range(_STEPS - 1):
            mass = self._shares(mass) @ self._links
            total = total + mass
        if ends is None:
            return total + self._shares(mass) @ self._links
        return total[:, ends] + self._shares(mass) @ self._links[ends].T
