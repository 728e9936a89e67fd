"""From a sentence's items and arc scores to a well-formed sketch."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from ufal.chu_liu_edmonds import chu_liu_edmonds

from umrparse.amr.network import IMPOSSIBLE
from umrparse.amr.sketch import INVERSE_MARK, NAME, Arc, Item
from umrparse.amr.vocabulary import Vocabulary

Scores = NDArray[np.float32]
# An arc outside the spanning tree needs this probability.
EXTRA_ARC_THRESHOLD = 0.4
_SECOND_ROOT = -100.0
_ROLE_TRIES = 6
_SINGLE_ROLES = frozenset(
    {NAME, "polarity", "unit", "value", "quant", "mode", "year", "month", "day", "weekday"}
)


def choose_arcs(
    items: Sequence[Item], parents: Scores, arcs: Scores
) -> tuple[int, list[tuple[int, int]], int]:
    """The root, the (parent, child) pairs of the best tree and then the extra ones, and how many
    belong to the tree. `parents` has log-probabilities and `arcs` probabilities.
    """
    count = len(items)
    leaves = [index for index, item in enumerate(items) if item.is_constant or item.label == NAME]
    scores = np.zeros((count + 1, count + 1))
    scores[1:, 1:] = parents
    scores[1:, 0] = parents.diagonal() + _SECOND_ROOT
    shifted = [index + 1 for index in leaves]
    scores[shifted, 0] += IMPOSSIBLE / 2
    scores[:, shifted] = IMPOSSIBLE
    np.fill_diagonal(scores, np.nan)
    heads = chu_liu_edmonds(scores)[0][1:]
    root = heads.index(0)
    pairs = [
        (head - 1 if head else root, child) for child, head in enumerate(heads) if child != root
    ]
    either_way = arcs + arcs.T
    either_way[leaves] = either_way[:, leaves] = 0
    taken = {*pairs, *((child, parent) for parent, child in pairs)}
    children, extra_parents = np.nonzero((either_way > EXTRA_ARC_THRESHOLD) & (arcs > arcs.T))
    extra = zip(extra_parents.tolist(), children.tolist(), strict=True)
    return root, pairs + [pair for pair in extra if pair not in taken], len(pairs)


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
        if role.startswith("ARG"):
            return source.label.endswith("-91") or role[3:] in self._frames.get(
                source.label, role[3:]
            )
        return True

    def choose(
        self,
        items: Sequence[Item],
        pairs: Sequence[tuple[int, int]],
        tree_size: int,
        scores: Scores,
    ) -> list[Arc]:
        """The surest arcs choose first. An extra arc gets its best role or is dropped."""
        ranked = np.argsort(-scores, axis=1)[:, :_ROLE_TRIES].tolist()
        sureness = scores.max(axis=1, initial=-np.inf).tolist()
        filled: set[tuple[int, str]] = set()
        arcs = []
        for index in sorted(range(len(pairs)), key=lambda i: (i >= tree_size, -sureness[i])):
            parent, child = pairs[index]
            in_tree = index < tree_size
            for number in ranked[index] if in_tree else ranked[index][:1]:
                written, role, inverse = self._roles[number]
                source, target = (child, parent) if inverse else (parent, child)
                if (source, role) not in filled and self._allows(
                    items[source], role, items[target]
                ):
                    if role.startswith("ARG") or role in _SINGLE_ROLES:
                        filled.add((source, role))
                    arcs.append(Arc(parent, written, child))
                    break
            else:
                if in_tree:
                    arcs.append(Arc(parent, NAME if items[child].label == NAME else "mod", child))
        return arcs
