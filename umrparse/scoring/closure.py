"""The temporal or coreference facts that follow from a document's triples.

A walk has a state: the node it has reached, and how its start relates to that node. A set of states
is one integer, a bit for each, so a chain of n links costs n unions and not n² facts.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from enum import IntEnum


class Step(IntEnum):
    """How one node relates to the next. `UP` leads from a part to its whole."""

    PRECEDE = 0
    UP = 1
    DOWN = 2
    OVERLAP = 3
    DEPEND = 4
    ENTITY = 5
    EVENT = 6


Arc = tuple[int, Step, int]

_SAME = (Step.ENTITY, Step.EVENT)
_UNORDERED = (Step.OVERLAP, *_SAME)
_NESTING = (Step.UP, Step.DOWN)
_COMPOSITIONS = {
    (Step.PRECEDE, Step.PRECEDE): Step.PRECEDE,
    (Step.PRECEDE, Step.DOWN): Step.PRECEDE,
    (Step.UP, Step.PRECEDE): Step.PRECEDE,
    **{(nesting, nesting): nesting for nesting in _NESTING},
    **{(first, second): first for first in (*_SAME, *_NESTING) for second in _SAME},
    **{(same, nesting): nesting for same in _SAME for nesting in _NESTING},
}
_CONTINUATIONS = [
    {second: result for (first, second), result in _COMPOSITIONS.items() if first is step}
    for step in Step
]


class Closure:
    """The facts that `arcs` imply about nodes numbered below `size`.

    With `single_visit`, a walk goes on from a node only as it first finds it, as in `ancast`,
    so the order of the arcs matters wherever two paths disagree.
    """

    def __init__(self, arcs: Iterable[Arc], size: int, single_visit: bool) -> None:
        self._size = size
        self._arcs: dict[int, list[tuple[Step, int]]] = defaultdict(list)
        self._neighbours: dict[int, list[int]] = defaultdict(list)
        for first, step, second in arcs:
            self._arcs[first].append((step, second))
            self._neighbours[first].append(second)
            self._neighbours[second].append(first)
        self._successors: dict[int, list[int]] = {}
        self._reach: dict[int, int] = {}
        self._facts: list[dict[int, int]] = [defaultdict(int) for _ in Step]
        for start in list(self._arcs):
            for kind, nodes in self._walk_from(start, single_visit).items():
                self._facts[kind][start] = nodes
        self._state_facts_once()

    def holds(self, arc: Arc) -> bool:
        first, step, second = arc
        if step is Step.UP:
            first, step, second = second, Step.DOWN, first
        elif step in _UNORDERED and first > second:
            first, second = second, first
        return bool(self._facts[step].get(first, 0) >> second & 1)

    def credit(self, other: "Closure") -> tuple[float, int]:
        """Credit earned and at stake: each connected group is worth its number of nodes, and
        earns the share of its facts that `other` has too."""
        group_of, sizes = self._groups()
        facts, confirmed = [0] * len(sizes), [0] * len(sizes)
        for ours, theirs in zip(self._facts, other._facts, strict=True):
            for node, related in ours.items():
                facts[group_of[node]] += related.bit_count()
                confirmed[group_of[node]] += (related & theirs.get(node, 0)).bit_count()
        groups = zip(sizes, confirmed, facts, strict=True)
        return sum(size * found / total for size, found, total in groups if total), sum(sizes)

    def _groups(self) -> tuple[dict[int, int], list[int]]:
        group_of: dict[int, int] = {}
        sizes: list[int] = []
        for seed in self._neighbours:
            if seed in group_of:
                continue
            group_of[seed] = len(sizes)
            members = [seed]
            for node in members:
                for neighbour in self._neighbours[node]:
                    if neighbour not in group_of:
                        group_of[neighbour] = len(sizes)
                        members.append(neighbour)
            sizes.append(len(members))
        return group_of, sizes

    def _walk_from(self, start: int, single_visit: bool) -> dict[int, int]:
        """The set of nodes that `start` is related to by each kind of step."""
        first_states = [step * self._size + node for step, node in self._arcs[start]]
        states = 0
        for state in first_states:
            states |= self._reachable(state)
        by_step = self._by_step(states)
        if single_visit and len(by_step) > 1:
            nodes = 0
            for related in by_step.values():
                nodes |= related
            if nodes.bit_count() < states.bit_count():
                return self._by_step(self._visit_once(start, first_states))
        return by_step

    def _by_step(self, states: int) -> dict[int, int]:
        by_step = {}
        while states:
            step = (states.bit_length() - 1) // self._size
            by_step[step] = states >> step * self._size
            states ^= by_step[step] << step * self._size
        return by_step

    def _next_states(self, state: int) -> list[int]:
        if state not in self._successors:
            so_far, node = divmod(state, self._size)
            results = _CONTINUATIONS[so_far]
            self._successors[state] = [
                results[step] * self._size + other
                for step, other in (self._arcs.get(node, ()) if results else ())
                if step in results
            ]
        return self._successors[state]

    def _reachable(self, origin: int) -> int:
        """`origin` and all that it leads to. A depth-first search merges each cycle that it
        closes into one set (the path-based search for strongly connected components)."""
        reach = self._reach
        if origin in reach:
            return reach[origin]
        if not self._next_states(origin):
            return 1 << origin
        opened, place = [origin], {origin: 0}
        cycles = [[0, 1 << origin]]  # Where in `opened` each begins, and what it reaches so far.
        path = [(origin, iter(self._next_states(origin)))]
        while path:
            state, successors = path[-1]
            for successor in successors:
                if successor in reach:
                    cycles[-1][1] |= reach[successor]
                elif successor in place:
                    while cycles[-1][0] > place[successor]:
                        merged = cycles.pop()[1]
                        cycles[-1][1] |= merged
                else:
                    place[successor] = len(opened)
                    cycles.append([len(opened), 1 << successor])
                    opened.append(successor)
                    path.append((successor, iter(self._next_states(successor))))
                    break
            else:
                path.pop()
                if cycles[-1][0] == place[state]:
                    begin, states = cycles.pop()
                    reach.update(dict.fromkeys(opened[begin:], states))
                    del opened[begin:]
                    if cycles:
                        cycles[-1][1] |= states
        return reach[origin]

    def _visit_once(self, start: int, first_states: list[int]) -> int:
        size, visited = self._size, {start}
        found = set(first_states)
        stack = [state for state in first_states if state % size != start]
        while stack:
            state = stack.pop()
            visited.add(state % size)
            if successors := self._next_states(state):
                found.update(successors)
                stack += [later for later in successors if later % size not in visited]
        return sum(1 << state for state in found)

    def _state_facts_once(self) -> None:
        """File `UP` under `DOWN`, and an unordered fact under its lower node."""
        for whole, parts in _transposed(self._facts[Step.UP]).items():
            self._facts[Step.DOWN][whole] |= parts
        self._facts[Step.UP].clear()
        for step in _UNORDERED:
            facts = self._facts[step]
            for node, related in _transposed(facts).items():
                facts[node] |= related
            for node, related in facts.items():
                lowest = node + (step in _SAME)  # That a node is itself is no fact.
                facts[node] = related >> lowest << lowest


def _transposed(rows: dict[int, int]) -> dict[int, int]:
    # The members of a coreference chain share one row, which is then spelt out only once.
    holders: dict[int, int] = defaultdict(int)
    for node, related in rows.items():
        holders[related] |= 1 << node
    columns: dict[int, int] = defaultdict(int)
    for related, nodes in holders.items():
        for column in _members(related):
            columns[column] |= nodes
    return columns


def _members(nodes: int) -> Iterator[int]:
    while nodes:
        highest = nodes.bit_length() - 1
        yield highest
        nodes ^= 1 << highest
