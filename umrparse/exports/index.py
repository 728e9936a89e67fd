"""Looks up a document's nodes by variable: where they stand, their words and their chains."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field

import networkx as nx

from umrparse.amr.numbers import number_values
from umrparse.document import Document, Layer, Relation, Sentence, Token
from umrparse.graph import Attribute, Edge

IDENTITY = ("same-entity", "same-event")

_FRAME = re.compile(r"-\d\d+$")
_OPERAND = re.compile(r"op\d+")
_COORDINATORS = ("and", "or")
# Words further apart than this belong to different phrases, such as a noun and a later pronoun.
_MAX_GAP = 2


@dataclass(slots=True)
class Mention:
    """A node with its surroundings. `number` is that of its sentence, from 1."""

    variable: str
    concept: str
    number: int
    sentence: Sentence
    positions: tuple[int, ...]
    outgoing: list[Edge] = field(default_factory=list)
    incoming: list[Edge] = field(default_factory=list)
    attributes: list[Attribute] = field(default_factory=list)

    @property
    def tokens(self) -> list[Token]:
        return [self.sentence.tokens[position] for position in self.positions]

    @property
    def words(self) -> str:
        return " ".join(token.text for token in self.tokens)

    @property
    def offsets(self) -> tuple[int | None, int | None]:
        """Where the node's words start and end in the document's text, if that is known."""
        tokens = self.tokens
        return (tokens[0].start, tokens[-1].end) if tokens else (None, None)

    def values(self, role: str) -> list[str]:
        return [attribute.value for attribute in self.attributes if attribute.role == role]

    def children(self, *roles: str) -> list[str]:
        return [edge.target for edge in self.outgoing if edge.role in roles]


def _mentions(sentence: Sentence, number: int) -> list[Mention]:
    """The sentence's nodes in reading order, those without words last."""
    if sentence.graph is None:
        return []
    length = len(sentence.tokens)
    mentions = {
        variable: Mention(
            variable,
            node.concept,
            number,
            sentence,
            tuple(sorted(position for position in node.tokens if 0 <= position < length)),
        )
        for variable, node in sentence.graph.nodes.items()
    }
    for edge in sentence.graph.edges:
        mentions[edge.source].outgoing.append(edge)
        mentions[edge.target].incoming.append(edge)
    for attribute in sentence.graph.attributes:
        mentions[attribute.source].attributes.append(attribute)
    return sorted(mentions.values(), key=lambda mention: mention.positions or (length,))


class DocumentIndex:
    """`mentions` is in reading order, and so are `chains`, the coreference chains."""

    def __init__(self, document: Document) -> None:
        self.document = document
        self.mentions = {
            mention.variable: mention
            for number, sentence in enumerate(document.sentences, 1)
            for mention in _mentions(sentence, number)
        }
        self.chains = self._find_chains()
        self._chain_of = {v: index for index, chain in enumerate(self.chains) for v in chain}
        self._chain_names = [self.phrase(min(chain, key=self._vagueness)) for chain in self.chains]

    def relations(self, layer: Layer) -> list[Relation]:
        """The distinct triples of a layer."""
        sentences = self.document.sentences
        return list(dict.fromkeys(r for sentence in sentences for r in sentence.layer(layer)))

    def chain_number(self, end: str) -> int | None:
        """The number of the chain that `end` is in, from 1."""
        return self._chain_of[end] + 1 if end in self._chain_of else None

    def referent(self, end: str) -> str:
        """The first mention of what `end` refers to."""
        return self.chains[self._chain_of[end]][0] if end in self._chain_of else end

    def name(self, end: str) -> str:
        """What to call `end`: the most telling phrase of its chain. A keyword is its own name."""
        if end in self._chain_of:
            return self._chain_names[self._chain_of[end]]
        return self.phrase(end)

    def phrase(self, end: str) -> str:
        """The node's proper name, or else its words with those of its plain modifiers."""
        mention = self.mentions.get(end)
        if mention is None:
            return end
        if proper_name := self._proper_name(mention):
            return proper_name
        if mention.concept in _COORDINATORS and (parts := self.operands(end)) != [end]:
            return f" {mention.concept} ".join(self._own_phrase(self.mentions[v]) for v in parts)
        return " ".join(map(self._own_phrase, [mention, *self._complement(mention)]))

    def operands(self, variable: str) -> list[str]:
        """The conjuncts of a coordination; any other node stands for itself."""
        mention = self.mentions[variable]
        if mention.concept not in _COORDINATORS:
            return [variable]
        return [e.target for e in mention.outgoing if _OPERAND.fullmatch(e.role)] or [variable]

    def events(self) -> list[Mention]:
        """The nodes that have an aspect, and the frames that have a time or a modal strength."""
        linked = {relation.second for relation in self.relations("modal")}
        linked.update(end for r in self.relations("temporal") for end in (r.first, r.second))
        return [
            mention
            for variable, mention in self.mentions.items()
            if mention.values("aspect")
            or (
                _FRAME.search(mention.concept)
                and (variable in linked or mention.values("modal-strength"))
            )
        ]

    def _find_chains(self) -> list[list[str]]:
        links: nx.Graph[str] = nx.Graph()
        links.add_edges_from(
            (r.first, r.second)
            for r in self.relations("coref")
            if r.label in IDENTITY and r.first != r.second
            if r.first in self.mentions and r.second in self.mentions
        )
        component_of = {v: n for n, part in enumerate(nx.connected_components(links)) for v in part}
        chains = defaultdict(list)
        for variable in self.mentions:
            if variable in component_of:
                chains[component_of[variable]].append(variable)
        return list(chains.values())

    def _vagueness(self, variable: str) -> tuple[bool, bool, bool]:
        """Orders mentions: names, then nouns, then nodes without words, then pronouns."""
        mention = self.mentions[variable]
        is_pronoun = bool(mention.values("refer-person"))
        return not self._proper_name(mention), is_pronoun, not mention.positions

    def _proper_name(self, mention: Mention) -> str:
        names = (self.mentions[variable] for variable in mention.children("name")[:1])
        return " ".join(
            a.value for name in names for a in name.attributes if _OPERAND.fullmatch(a.role)
        )

    def _own_phrase(self, mention: Mention) -> str:
        if proper_name := self._proper_name(mention):
            return proper_name
        positions = mention.positions or self._borrowed_positions(mention)
        if not positions:
            constants = (a.value for a in mention.attributes if a.role not in ("aspect", "wiki"))
            detail = " ".join(constants)
            return f"{mention.concept} ({detail})" if detail else mention.concept
        chosen = set(positions)
        for modifier in self._neighbours(mention, "mod", "quant", "unit"):
            chosen.update(
                position
                for position in modifier.positions
                if positions[0] - _MAX_GAP <= position <= positions[-1] + _MAX_GAP
            )
        words = [mention.sentence.tokens[position].text for position in sorted(chosen)]
        return " ".join(self._counted(mention, words))

    def _complement(self, mention: Mention) -> list[Mention]:
        """What a preposition governs: the `:op1` of `before`, or the `:ARG2` of `near-02`."""
        governs = mention.positions and mention.concept not in _COORDINATORS
        roles = [edge.role for edge in mention.outgoing if not edge.inverted]
        if governs and roles[:1] in (["op1"], ["ARG2"]) and not mention.values("aspect"):
            return [part for part in self._neighbours(mention, roles[0]) if part.positions][:1]
        return []

    def _borrowed_positions(self, mention: Mention) -> tuple[int, ...]:
        """The words of an abstract node: `rescuers` in `(person :ARG0-of rescue-01)`."""
        if mention.values("refer-person") or _FRAME.search(mention.concept):
            return ()
        parts = [self.mentions[edge.source] for edge in mention.incoming if edge.inverted]
        parts += [self.mentions[edge.target] for edge in mention.outgoing if not edge.inverted]
        return next((part.positions for part in parts if part.positions), ())

    def _neighbours(self, mention: Mention, *roles: str) -> Iterator[Mention]:
        return (self.mentions[variable] for variable in mention.children(*roles))

    @staticmethod
    def _counted(mention: Mention, words: list[str]) -> list[str]:
        """A quantity is a constant, which has no alignment, or else takes that of its node."""
        quantities = mention.values("quant")
        if not quantities:
            return words
        lowered = [word.lower() for word in words]
        if not any(quantities[0] in number_values(lowered, n) for n in range(len(words))):
            return [quantities[0], *words]
        return [*words, mention.concept] if len(words) == 1 else words
