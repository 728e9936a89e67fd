"""Smatch (Cai & Knight 2013): the triples two graphs share under the best mapping of their nodes.

Triples are those of the `smatch` package: one for each concept, attribute and edge, and one for
the root. Case and quotes are ignored, and `:mod` is the inverse of `:domain`.
"""

import random
from collections import Counter, defaultdict
from collections.abc import Hashable, Sequence
from typing import NamedTuple

from umrparse.graph import Graph
from umrparse.scoring.counts import Counts

QUICK = 0
THOROUGH = 8

_UNMAPPED = -1
_Label = tuple[str, str]
_Role = tuple[str, bool]  # The flag tells an outgoing edge from an incoming one.


class Match(NamedTuple):
    """`mapping` leads from predicted variables to gold ones, and omits nodes with no partner."""

    mapping: dict[str, str]
    counts: Counts


def smatch_counts(predicted: Graph | None, gold: Graph | None, restarts: int = THOROUGH) -> Counts:
    """The counts of `best_match`. Against a missing graph, every triple is wrong."""
    if predicted is None or gold is None:
        return Counts(0, *(_Triples(graph).size if graph else 0 for graph in (predicted, gold)))
    return best_match(predicted, gold, restarts).counts


def best_match(predicted: Graph, gold: Graph, restarts: int = THOROUGH) -> Match:
    """Hill-climb from the mapping that alignments and concepts suggest, then from random ones.

    `restarts=QUICK` is enough for parses of the same tokens. The result is deterministic.
    """
    ours = _Triples(predicted)
    if predicted == gold:
        return Match({v: v for v in predicted.nodes}, Counts(ours.size, ours.size, ours.size))
    theirs = _Triples(gold)
    best = _Search(ours, theirs)
    best.start_from_words()
    matched = best.climb()
    if restarts:
        ceiling = (ours.kinds() & theirs.kinds()).total()
        generator = random.Random(0)
        for _ in range(restarts):
            if matched == ceiling:
                break
            search = _Search(ours, theirs)
            search.pair_edges(generator)
            if (found := search.climb()) > matched:
                best, matched = search, found
    partners = zip(ours.variables, best.partner, strict=True)
    mapping = {variable: theirs.variables[j] for variable, j in partners if j != _UNMAPPED}
    return Match(mapping, Counts(matched, ours.size, theirs.size))


class _Triples:
    """A graph with numbered nodes. A label is a triple about one node alone."""

    def __init__(self, graph: Graph) -> None:
        self.variables = list(graph.nodes)
        self.nodes = list(graph.nodes.values())
        index = {variable: i for i, variable in enumerate(self.variables)}
        self.labels: list[set[_Label]] = [{("/", node.concept.lower())} for node in self.nodes]
        self.labels[index[graph.root]].add(("", "top"))
        for attribute in graph.attributes:
            label = (attribute.role.lower(), attribute.value.lower())
            self.labels[index[attribute.source]].add(label)
        self.edges: dict[tuple[int, str, int], None] = {}
        for edge in graph.edges:
            source, role, target = index[edge.source], edge.role.lower(), index[edge.target]
            if role == "mod":
                source, role, target = target, "domain", source
            if source == target:
                self.labels[source].add(("loop", ":" + role))
            else:
                self.edges[source, role, target] = None
        self.links: list[list[tuple[_Role, int]]] = [[] for _ in self.nodes]
        for source, role, target in self.edges:
            self.links[source].append(((role, True), target))
            self.links[target].append(((role, False), source))
        self.size = sum(map(len, self.labels)) + len(self.edges)

    def kinds(self) -> Counter[Hashable]:
        """The triples without their variables."""
        kinds: Counter[Hashable] = Counter(label for labels in self.labels for label in labels)
        kinds.update(role for _, role, _ in self.edges)
        return kinds


class _Search:
    """A one-to-one mapping, improved by moving one node at a time."""

    def __init__(self, ours: _Triples, theirs: _Triples) -> None:
        self.ours, self.theirs = ours, theirs
        self.partner = [_UNMAPPED] * len(ours.nodes)
        self.owner = [_UNMAPPED] * len(theirs.nodes)
        self.bearers: dict[_Label, list[int]] = defaultdict(list)
        for j, labels in enumerate(theirs.labels):
            for label in labels:
                self.bearers[label].append(j)

    def start_from_words(self) -> None:
        ours, theirs = self.ours.nodes, self.theirs.nodes
        self._pair_unique(ours, theirs)
        self._pair_unique([node.concept for node in ours], [node.concept for node in theirs])
        self._pair_unique([n.tokens or None for n in ours], [n.tokens or 0 for n in theirs])

    def climb(self) -> int:
        """Improve the mapping until no move helps, and return the number of matched triples."""
        nodes = range(len(self.partner))
        while sum(map(self._improve, nodes)) or self.pair_edges():
            pass
        partner, theirs = self.partner, self.theirs
        mapped = ((i, j) for i, j in enumerate(partner) if j != _UNMAPPED)
        labels = sum(len(self.ours.labels[i] & theirs.labels[j]) for i, j in mapped)
        edges = sum((partner[s], r, partner[t]) in theirs.edges for s, r, t in self.ours.edges)
        return labels + edges

    def _pair_unique(self, ours: Sequence[Hashable], theirs: Sequence[Hashable]) -> None:
        """Pair the free nodes whose key no other free node of their graph has."""
        right = _sole_free_holders(theirs, self.owner)
        for key, i in _sole_free_holders(ours, self.partner).items():
            if key in right:
                self._assign(i, right[key])

    def pair_edges(self, generator: random.Random | None = None) -> bool:
        """Match edges whose ends are all free: a gain that no move of a single node finds."""
        partner, owner = self.partner, self.owner
        ours = [e for e in self.ours.edges if partner[e[0]] == partner[e[2]] == _UNMAPPED]
        theirs = [e for e in self.theirs.edges if owner[e[0]] == owner[e[2]] == _UNMAPPED]
        if generator:
            generator.shuffle(ours)
            generator.shuffle(theirs)
        offers = defaultdict(list)
        for source, role, target in theirs:
            offers[role].append((source, target))
        paired = False
        for source, role, target in ours:
            while offers[role] and partner[source] == partner[target] == _UNMAPPED:
                head, dependent = offers[role].pop()
                if owner[head] == owner[dependent] == _UNMAPPED:
                    self._assign(source, head)
                    self._assign(target, dependent)
                    paired = True
        return paired

    def _improve(self, i: int) -> bool:
        """Give node `i` the partner that gains most; that partner's owner takes its old one."""
        current = self.partner[i]
        earned = self._earned(i)
        if earned == len(self.ours.labels[i]) + len(self.ours.links[i]):
            return False
        best, best_gain = current, 0
        for j in self._candidates(i):
            rival = self.owner[j]
            before = earned + self._earned(rival, but=i)
            self._assign(i, j)
            gain = self._earned(i) + self._earned(rival, but=i) - before
            self._assign(i, current)
            if rival != _UNMAPPED:
                self._assign(rival, j)
            if gain > best_gain:
                best, best_gain = j, gain
        if best_gain:
            self._assign(i, best)
        return best_gain > 0

    def _candidates(self, i: int) -> list[int]:
        """The other gold nodes with which node `i` would match at least one triple."""
        found = {j for label in self.ours.labels[i] for j in self.bearers.get(label, ())}
        for (role, outgoing), neighbour in self.ours.links[i]:
            if (anchor := self.partner[neighbour]) != _UNMAPPED:
                back = (role, not outgoing)
                found.update(j for link, j in self.theirs.links[anchor] if link == back)
        found.discard(self.partner[i])
        return sorted(found)

    def _earned(self, i: int, but: int = _UNMAPPED) -> int:
        """The matched triples that mention node `i` and do not mention `but`."""
        if i == _UNMAPPED or (j := self.partner[i]) == _UNMAPPED:
            return 0
        earned = len(self.ours.labels[i] & self.theirs.labels[j])
        partner, edges = self.partner, self.theirs.edges
        for (role, outgoing), k in self.ours.links[i]:
            if k != but:
                earned += ((j, role, partner[k]) if outgoing else (partner[k], role, j)) in edges
        return earned

    def _assign(self, i: int, j: int) -> None:
        """Map `i` to `j`, and the owner of `j` to the old partner of `i`."""
        old = self.partner[i]
        rival = self.owner[j] if j != _UNMAPPED else _UNMAPPED
        if rival != _UNMAPPED:
            self.partner[rival] = old
        if old != _UNMAPPED:
            self.owner[old] = rival
        self.partner[i] = j
        if j != _UNMAPPED:
            self.owner[j] = i


def _sole_free_holders(keys: Sequence[Hashable], taken: list[int]) -> dict[Hashable, int]:
    holders: dict[Hashable, int] = {}
    for i, key in enumerate(keys):
        if taken[i] == _UNMAPPED:
            holders[key] = _UNMAPPED if key in holders else i
    return {key: i for key, i in holders.items() if i != _UNMAPPED}
