"""What each node refers to: its name through coreference, and all that it is said to be."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise, product

import networkx as nx

from umrparse.exports.index import DocumentIndex, Mention
from umrparse.graph import without_sense

_DATE = "date-entity"
# "X is a Y": the roles of X and of Y.
_COPULAS = {"identity-91": ("ARG1", "ARG2"), "have-role-91": ("ARG1", "ARG3")}


def extent(mention: Mention) -> range:
    """The words of a node. A date's include those of its parts."""
    parts = mention.attributes if mention.concept == _DATE else []
    words = [*mention.positions, *(word for part in parts for word in part.tokens)]
    return range(min(words), max(words) + 1) if words else range(0)


def _date(mention: Mention) -> str:
    """As much of YYYY-MM-DD as is given."""
    parts = []
    for role in ("year", "month", "day"):
        if not (values := mention.values(role)):
            break
        parts.append(values[0].zfill(2))
    return "-".join(parts)


class Referents:
    def __init__(self, index: DocumentIndex) -> None:
        self._index = index
        self.names = {v: name for v, m in index.mentions.items() if (name := self._own_name(m))}
        # For the Y of "X is a Y", the clause that says so.
        self.copulas: dict[str, str] = {}
        links: nx.Graph[str] = nx.Graph()
        links.add_nodes_from(index.mentions)
        links.add_edges_from(self._identities())
        self._groups = {v: n for n, part in enumerate(nx.connected_components(links)) for v in part}
        self._kinds: dict[int, set[str]] = defaultdict(set)
        for variable, mention in index.mentions.items():
            if variable not in self.names:
                self._kinds[self._groups[variable]].add(without_sense(mention.concept))
        self._named = self._resolve()

    def is_any(self, variable: str, concepts: frozenset[str]) -> bool:
        """Whether the referent's name, or any of its nouns and pronouns, has such a concept."""
        own = (variable, self._named.get(variable, variable))
        if any(without_sense(self._index.mentions[mention].concept) in concepts for mention in own):
            return True
        return not concepts.isdisjoint(self._kinds[self._groups[variable]])

    def named(self, variable: str) -> str | None:
        """The mention whose name or date stands for this one."""
        return self._named.get(variable)

    def _own_name(self, mention: Mention) -> str:
        if mention.concept == _DATE:
            return _date(mention)
        return self._index.phrase(mention.variable) if mention.children("name") else ""

    def _identities(self) -> Iterator[tuple[str, str]]:
        for chain in self._index.chains:
            yield from pairwise(chain)
        for mention in self._index.mentions.values():
            if mention.concept in _COPULAS and not mention.values("polarity"):
                subject, predicate = _COPULAS[mention.concept]
                for first, second in product(*map(mention.children, (subject, predicate))):
                    for noun in self._index.operands(second):
                        self.copulas[noun] = mention.variable
                        yield first, noun

    def _resolve(self) -> dict[str, str]:
        """A name stands for itself or for a fuller form of it; the rest take the latest name."""
        first: dict[int, str] = {}
        for variable in self.names:
            first.setdefault(self._groups[variable], variable)
        latest, named = dict(first), {}
        for variable in self._index.mentions:
            group = self._groups[variable]
            if name := self.names.get(variable):
                is_short = set(name.split()) <= set(self.names[first[group]].split())
                latest[group] = first[group] if is_short else variable
            if group in latest:
                named[variable] = latest[group]
        return named
