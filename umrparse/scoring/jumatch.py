"""ju:mæʧ, the metric of the UMR parsing shared task: exact triples, with nodes paired by token."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, field

from umrparse.document import KEYWORDS, LAYERS, Sentence
from umrparse.scoring.counts import Counts
from umrparse.scoring.pairing import DocumentPair


@dataclass(slots=True)
class _Node:
    """Roles are as written, so `:ARG0-of` belongs to the node above it.

    The `identity` of a name includes its words. `length` counts the aligned characters.
    """

    variable: str
    concept: str
    identity: tuple[str, ...]
    tokens: tuple[int, ...]
    length: int
    constants: list[tuple[str, str]] = field(default_factory=list)
    children: list[tuple[str, str]] = field(default_factory=list)

    @property
    def size(self) -> int:
        return 1 + len(self.constants) + len(self.children)

    @property
    def roles(self) -> list[str]:
        return [role for role, _ in self.constants + self.children]

    @property
    def keys(self) -> Sequence[Hashable]:
        """Two nodes may be partners if they share one of these."""
        return self.tokens or [self.identity]


def jumatch_counts(pair: DocumentPair) -> Counts:
    mapping: dict[str, str] = {}
    counts = Counts()
    for predicted, gold in pair.sentences():
        ours, theirs = _nodes(predicted), _nodes(gold)
        partners = _pair_nodes(ours, theirs)
        mapping.update(partners)
        allowed = {variable: [partner] for variable, partner in partners.items()}
        matched = sum(_agreement(ours[a], theirs[b], allowed) for a, b in partners.items())
        counts += Counts(matched, *(sum(n.size for n in side.values()) for side in (ours, theirs)))
    mapping.update((keyword, keyword) for keyword in KEYWORDS)
    for predicted, gold in pair.sentences():
        stated, wanted = _document_triples(predicted), _document_triples(gold)
        mapped = {(mapping.get(a), label, mapping.get(b)) for a, label, b in stated}
        counts += Counts(len(mapped & wanted), len(stated), len(wanted))
    return counts


def _document_triples(sentence: Sentence) -> set[tuple[str, str, str]]:
    return {(r.first, r.label, r.second) for layer in LAYERS for r in sentence.layer(layer)}


def _nodes(sentence: Sentence) -> dict[str, _Node]:
    graph, words = sentence.graph, sentence.words
    if graph is None:
        return {}
    nodes = {}
    for variable, node in graph.nodes.items():
        length = len(" ".join(words[token] for token in node.tokens))
        nodes[variable] = _Node(variable, node.concept, (node.concept,), node.tokens, length)
    for attribute in graph.attributes:
        owner = nodes[attribute.source]
        owner.constants.append((attribute.role, attribute.value))
        if owner.concept == "name" and attribute.role.startswith("op"):
            owner.identity += (attribute.value,)
    for edge in graph.edges:
        if edge.inverted:
            nodes[edge.target].children.append((f"{edge.role}-of", edge.source))
        else:
            nodes[edge.source].children.append((edge.role, edge.target))
    return nodes


def _pair_nodes(ours: Mapping[str, _Node], theirs: Mapping[str, _Node]) -> dict[str, str]:
    """Keep the best of the possible pairs, drop its rivals, and so on."""
    holders = defaultdict(list)
    for node in theirs.values():
        for key in node.keys:
            holders[key].append(node.variable)
    candidates = {
        variable: sorted({other for key in node.keys for other in holders[key]})
        for variable, node in ours.items()
    }
    links = [(ours[a], theirs[b]) for a, others in candidates.items() for b in others]
    partners: dict[str, str] = {}
    taken = set()
    for left, right in sorted(
        links, key=lambda link: _merit(link[0], link[1], candidates), reverse=True
    ):
        if left.variable not in partners and right.variable not in taken:
            partners[left.variable] = right.variable
            taken.add(right.variable)
    return partners


def _merit(left: _Node, right: _Node, candidates: Mapping[str, list[str]]) -> tuple[int, ...]:
    return (
        left.identity == right.identity,
        _agreement(left, right, candidates),
        _common(left.roles, right.roles),
        left.length + right.length,
        left.variable == right.variable,
    )


def _agreement(left: _Node, right: _Node, partners: Mapping[str, list[str]]) -> int:
    """The triples that two nodes share, if each child stands for any of its `partners`."""
    children = [(role, other) for role, child in left.children for other in partners.get(child, ())]
    concept = left.concept == right.concept
    return concept + _common(left.constants, right.constants) + _common(children, right.children)


def _common(left: Sequence[Hashable], right: Sequence[Hashable]) -> int:
    return (Counter(left) & Counter(right)).total()
