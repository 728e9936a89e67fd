"""From a sentence's items and arc scores to a well-formed sketch."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from ufal.chu_liu_edmonds import chu_liu_edmonds

from umrparse.amr.network import IMPOSSIBLE
from umrparse.amr.sketch import INVERSE_MARK, NAME, Arc, Item
from umrparse.amr.vocabulary import Vocabulary

Scores = NDArray[np.float32]
# An arc outside the spanning tree needs this probability.
EXTRA_ARC_THRESHOLD = 0.5
_SECOND_ROOT = -100.0
_SINGLE_ROLES = frozenset(
    {NAME, "polarity", "unit", "value", "quant", "mode", "year", "month", "day", "weekday"}
)


class Skeleton(NamedTuple):
    """(parent, child) pairs: first the `tree_size` of the spanning tree, then the re-entrancies."""

    root: int
    pairs: list[tuple[int, int]]
    tree_size: int


def choose_arcs(items: Sequence[Item], parents: Scores, arcs: Scores) -> Skeleton:
    """`parents` has log-probabilities and `arcs` probabilities, for children by parents."""
    is_leaf = np.array([item.is_constant or item.label == NAME for item in items])
    scores = np.zeros((len(items) + 1, len(items) + 1))
    scores[1:, 1:] = np.where(is_leaf, IMPOSSIBLE, parents)
    scores[1:, 0] = parents.diagonal() + np.where(is_leaf, IMPOSSIBLE / 2, _SECOND_ROOT)
    heads = chu_liu_edmonds(scores)[0][1:]
    root = heads.index(0)
    tree = [(head - 1 if head else root, item) for item, head in enumerate(heads) if item != root]
    likely = (arcs + arcs.T > EXTRA_ARC_THRESHOLD) & (arcs > arcs.T) & ~is_leaf & ~is_leaf[:, None]
    taken = {*tree, *((child, parent) for parent, child in tree)}
    extra = [(a, b) for a, b in np.argwhere(likely.T).tolist() if (a, b) not in taken]
    return Skeleton(root, tree + extra, len(tree))


class RoleChooser:
    """Gives arcs their roles: only those that a frame has, and one filler for a numbered role."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        self._frames = vocabulary.lexicon.roles
        self._roles = [
            (written, written.removeprefix(INVERSE_MARK), written.startswith(INVERSE_MARK))
            for written in vocabulary.roles
        ]

    def _allows(self, source: Item, role: str, target: Item) -> bool:
        if source.is_constant or source.label == NAME or (role == NAME) != (target.label == NAME):
            return False
        numbers = None if source.label.endswith("-91") else self._frames.get(source.label)
        return numbers is None or not role.startswith("ARG") or role[3:] in numbers

    def choose(self, items: Sequence[Item], skeleton: Skeleton, scores: Scores) -> list[Arc]:
        """The surest arcs choose first. A re-entrancy gets its best role or is dropped."""
        _, pairs, tree_size = skeleton
        best = scores.argmax(axis=1).tolist()
        sureness = scores.max(axis=1).tolist()
        filled: set[tuple[int, str]] = set()

        def take(parent: int, number: int, child: int) -> Arc | None:
            written, role, inverse = self._roles[number]
            source, target = (child, parent) if inverse else (parent, child)
            if (source, role) in filled or not self._allows(items[source], role, items[target]):
                return None
            if role.startswith("ARG") or role in _SINGLE_ROLES:
                filled.add((source, role))
            return Arc(parent, written, child)

        arcs = []
        for index in sorted(range(len(pairs)), key=lambda i: (i >= tree_size, -sureness[i])):
            parent, child = pairs[index]
            arc = take(parent, best[index], child)
            if arc is None and index < tree_size:
                others = (take(parent, number, child) for number in np.argsort(-scores[index]))
                last_resort = Arc(parent, NAME if items[child].label == NAME else "mod", child)
                arc = next(filter(None, others), last_resort)
            if arc:
                arcs.append(arc)
        return arcs
