"""AnCast's matching of nodes (Sun & Xue 2024): sure pairs lend similarity to their neighbours.

Sentences of similar size are padded to one shape and go through numpy together, since a single
sentence is too small to repay the cost of a call.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import count
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from umrparse.scoring.lemma_graph import LemmaGraph, name_similarity
from umrparse.scoring.modes import Mode

Floats = NDArray[np.float64]
Flags = NDArray[np.bool_]

_ROUNDS = 5
_STEPS = 50
_DECIMALS = 4
_TOLERANCE, _RELATIVE_TOLERANCE = 1e-4, 1e-5
_STRUCTURE_FLOOR, _CONTENT_FLOOR = 0.001, 0.2
_BATCH_CELLS = 12_000  # Small enough to stay in the processor's cache.


class GraphPair(NamedTuple):
    """Only a lemma that occurs in the lower-case `text` can be a first anchor."""

    predicted: LemmaGraph
    gold: LemmaGraph
    text: str


def match_nodes(pairs: Sequence[GraphPair], mode: Mode) -> list[dict[int, int]]:
    """For each pair, the gold partner of each predicted node, until one side runs out."""
    mappings: list[dict[int, int]] = [{} for _ in pairs]
    pending = []
    for k, (predicted, gold, _) in enumerate(pairs):
        if mode is Mode.CORRECTED and _same(predicted, gold):
            mappings[k] = {i: i for i in range(len(gold))}
        elif len(predicted) and len(gold):
            pending.append(k)
    for batch in _batches(pairs, pending):
        found = _match_batch([pairs[k] for k in batch], mode)
        for k, mapping in zip(batch, found, strict=True):
            mappings[k] = mapping
    return mappings


def _same(ours: LemmaGraph, theirs: LemmaGraph) -> bool:
    return (ours.lemmas, ours.senses, ours.triples) == (
        theirs.lemmas,
        theirs.senses,
        theirs.triples,
    )


def _batches(pairs: Sequence[GraphPair], pending: list[int]) -> Iterator[list[int]]:
    sizes = {k: max(len(pairs[k].predicted), len(pairs[k].gold)) for k in pending}
    batch: list[int] = []
    for k in sorted(pending, key=sizes.__getitem__):
        if batch and (len(batch) + 1) * sizes[k] ** 2 > _BATCH_CELLS:
            yield batch
            batch = []
        batch.append(k)
    if batch:
        yield batch


def _match_batch(pairs: Sequence[GraphPair], mode: Mode) -> list[dict[int, int]]:
    ours, theirs = [pair.predicted for pair in pairs], [pair.gold for pair in pairs]
    rows, columns = _present(ours), _present(theirs)
    real = rows[:, :, None] & columns[:, None, :]
    content = _content_similarity(pairs, real.shape) + _CONTENT_FLOOR
    roles = _role_similarity(ours, theirs)
    structure = _Structure.of(_descendants(ours), _descendants(theirs))
    anchors = _first_anchors(pairs, real.shape)
    scores = np.empty(real.shape)
    active = np.arange(len(pairs))
    for _ in range(_ROUNDS):
        old = anchors[active]
        spread = structure.select(active).spread(old)
        score = np.round((spread + _STRUCTURE_FLOOR) * content[active], _DECIMALS) * real[active]
        new = _favourites(score, roles[active], 1, mode) & _favourites(
            score, roles[active], 2, mode
        )
        new &= real[active]
        scores[active], anchors[active] = score, new
        active = active[(new & ~old).any(axis=(1, 2))]
        if not active.size:
            break
    return _pair_leftovers(anchors, real, scores, roles)


def _present(graphs: Sequence[LemmaGraph]) -> Flags:
    sizes = np.array([len(graph) for graph in graphs])
    present: Flags = np.arange(sizes.max()) < sizes[:, None]
    return present


def _ones_at(cells: list[int], shape: tuple[int, ...]) -> Floats:
    """Zeros, but for the cells whose three indices follow each other in `cells`."""
    array = np.zeros(shape)
    array[tuple(np.array(cells, dtype=np.intp).reshape(-1, 3).T)] = 1
    return array


def _first_anchors(pairs: Sequence[GraphPair], shape: tuple[int, ...]) -> Flags:
    """Equal lemmas that occur once in each graph, and in the text."""
    cells: list[int] = []
    for k, (ours, theirs, text) in enumerate(pairs):
        uses = Counter(ours.lemmas + theirs.lemmas)
        places = {lemma: j for j, lemma in enumerate(theirs.lemmas)}
        for i, lemma in enumerate(ours.lemmas):
            if uses[lemma] == 2 and lemma in places and lemma in text:
                cells += (k, i, places[lemma])
    return _ones_at(cells, shape) > 0


def _content_similarity(pairs: Sequence[GraphPair], shape: tuple[int, ...]) -> Floats:
    """Name similarity, averaged with the agreement of constants where two nodes share roles."""
    similarity = np.zeros(shape)
    for plane, (ours, theirs, _) in zip(similarity, pairs, strict=True):
        others = list(enumerate(theirs.names))
        names = {
            (i, j): name_similarity(name, other, ours.senses[i] == theirs.senses[j])
            for i, name in enumerate(ours.names)
            for j, other in others
            if name in other or other in name
        }
        for cell, value in names.items():
            plane[cell] = value
        for i, left in ours.constants.items():
            for j, right in theirs.constants.items():
                if roles := len(left.keys() & right.keys()):
                    agreement = len(left.items() & right.items()) / roles
                    plane[i, j] = (names.get((i, j), 0) + agreement) / 2
    return similarity


def _role_similarity(ours: Sequence[LemmaGraph], theirs: Sequence[LemmaGraph]) -> Floats:
    """The Jaccard overlap of the roles that two nodes take part in."""
    graphs = [*ours, *theirs]
    numbers: dict[str, int] = defaultdict(count().__next__)
    cells = [
        index
        for k, graph in enumerate(graphs)
        for i, role in graph.roles
        for index in (k, i, numbers[role])
    ]
    roles = _ones_at(cells, (len(graphs), max(map(len, graphs)), len(numbers)))
    left, right = (
        roles[: len(ours), : max(map(len, ours))],
        roles[len(ours) :, : max(map(len, theirs))],
    )
    both = left @ right.mT
    either = left.sum(axis=2)[:, :, None] + right.sum(axis=2)[:, None, :] - both
    overlap: Floats = both / np.maximum(either, 1)
    return overlap


def _descendants(graphs: Sequence[LemmaGraph]) -> Floats:
    """Marks the other nodes that lie one or two steps below each node."""
    size = max(map(len, graphs))
    cells = [index for k, graph in enumerate(graphs) for i, j in graph.arcs for index in (k, i, j)]
    arcs = _ones_at(cells, (len(graphs), size, size))
    return np.minimum(arcs @ arcs + arcs, 1) * (1 - np.eye(size))


def _imbalance(ours: Floats, theirs: Floats) -> Floats:
    """The larger neighbour count over the smaller. Where one is 0 there is nothing to divide."""
    left, right = np.maximum(ours, 1)[:, :, None], np.maximum(theirs, 1)[:, None, :]
    return np.maximum(left, right) / np.minimum(left, right)


class _Structure(NamedTuple):
    """The neighbourhoods of a batch. Transposes are copies, which multiply faster than views."""

    our_below: Floats
    our_above: Floats
    their_below: Floats
    their_above: Floats
    imbalance_below: Floats
    imbalance_above: Floats

    @classmethod
    def of(cls, ours: Floats, theirs: Floats) -> "_Structure":
        below = _imbalance(ours.sum(axis=2), theirs.sum(axis=2))
        above = _imbalance(ours.sum(axis=1), theirs.sum(axis=1))
        return cls(ours, ours.mT.copy(), theirs, theirs.mT.copy(), below, above)

    def select(self, members: NDArray[np.intp] | Flags) -> "_Structure":
        return _Structure(*(array[members] for array in self))

    def spread(self, anchors: Flags) -> Floats:
        """Pass similarity from the anchors to their neighbours until each pair settles."""
        structure, fixed = self, anchors.astype(float)
        result, current = np.empty(anchors.shape), fixed
        members = np.arange(len(anchors))
        moving = np.ones(len(anchors), dtype=bool)
        for _ in range(_STEPS):
            previous, current = current, np.maximum(structure._step(current), fixed)
            excess = np.abs(current - previous) - _RELATIVE_TOLERANCE * current
            settled = moving & (excess.max(axis=(1, 2)) <= _TOLERANCE)
            result[members[settled]] = current[settled]
            moving &= ~settled
            if not moving.any():
                break
            if moving.mean() < 0.7:  # Dropping the settled ones costs about as much as a step.
                structure, fixed, current = structure.select(moving), fixed[moving], current[moving]
                members, moving = members[moving], moving[moving]
        result[members[moving]] = current[moving]
        return result

    def _step(self, similarity: Floats) -> Floats:
        below = self.our_below @ similarity @ self.their_above / self.imbalance_below
        above = self.our_above @ similarity @ self.their_below / self.imbalance_above
        joint = np.sqrt((below + 1) * (above + 1) - 1)
        peak = joint.max(axis=(1, 2), keepdims=True)
        scaled: Floats = joint / np.where(peak > 0, peak, 1)
        return scaled


def _favourites(scores: Floats, roles: Floats, axis: int, mode: Mode) -> Flags:
    """The one best cell along `axis`, with ties settled by roles. A remaining tie marks nothing."""
    best = scores == scores.max(axis=axis, keepdims=True)
    overlap = np.where(best, roles, -1)
    chosen: Flags = overlap == overlap.max(axis=axis, keepdims=True)
    chosen &= chosen.sum(axis=axis, keepdims=True) == 1
    if mode is Mode.COMPATIBLE:  # `ancast` takes index 0 for "no winner".
        np.moveaxis(chosen, axis, 0)[0] &= best.sum(axis=axis) == 1
    return chosen


def _pair_leftovers(
    anchors: Flags, real: Flags, scores: Floats, roles: Floats
) -> list[dict[int, int]]:
    """Extend the anchors greedily: by score, then roles, then the order of the nodes."""
    mappings: list[dict[int, int]] = [{} for _ in anchors]
    for k, i, j in np.argwhere(anchors).tolist():
        mappings[k][i] = j
    free = real & ~anchors.any(axis=1, keepdims=True) & ~anchors.any(axis=2, keepdims=True)
    taken = set()
    for k, i, j in np.argwhere(free)[np.lexsort((-roles[free], -scores[free]))].tolist():
        if i not in mappings[k] and (k, j) not in taken:
            mappings[k][i] = j
            taken.add((k, j))
    return mappings
