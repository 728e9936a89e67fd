"""PropBank predicates and arguments, from the graph's frames and edges and from the encoder.

A graph has no node for a copula and none for a pronoun whose antecedent is at hand, and PropBank
labels both. So each frame and each edge is a vote, beside those of `RoleNetwork`.
"""

from collections.abc import Iterator

import numpy as np
import torch
from safetensors.torch import load_file
from torch import Tensor

from umrparse.discourse.mentions import head_word
from umrparse.document import Sentence
from umrparse.graph import Graph
from umrparse.layers.inventory import Floats
from umrparse.layers.nodes import word_nodes
from umrparse.layers.propbank import MODIFIERS, Roleset, propbank
from umrparse.layers.results import Argument, Predicate
from umrparse.layers.role_network import (
    HELPER,
    NUMBERED,
    PLAIN,
    PREDICATE,
    ROLE_NETWORK,
    ROLES,
    RoleNetwork,
)
from umrparse.layers.tree import Tree
from umrparse.layers.verbatlas import AtlasFrame, atlas_frame

_MODIFIER_OF = {
    "temporal": "ARGM-TMP",
    "duration": "ARGM-TMP",
    "frequency": "ARGM-TMP",
    "place": "ARGM-LOC",
    "manner": "ARGM-MNR",
    "instrument": "ARGM-MNR",
    "purpose": "ARGM-PRP",
    "cause": "ARGM-CAU",
    "reason": "ARGM-CAU",
    "direction": "ARGM-DIR",
    "companion": "ARGM-COM",
    "affectee": "ARGM-GOL",
    "condition": "ARGM-ADV",
    "concession": "ARGM-ADV",
}
# What a frame or an edge adds to the log odds of its predicate or role.
_FRAME_VOTE = 1.0
_EDGE_VOTE = 2.0
# The node at the end of each of a frame's edges, by its head word and PropBank role.
Edges = dict[tuple[int, str], str]


def use_of(tree: Tree, word: int, kind: int) -> str:
    """A lemma with what tells its rolesets apart: its particle, or the "there" of "there is"."""
    extras = [tree.lemmas[w] for w in tree.below(word, "compound:prt", "expl")]
    extras = [extra for extra in extras if extra != "it"]
    return " ".join([tree.lemmas[word], *(["helper"] if kind == HELPER else extras[:1])])


def frame_flags(roleset: Roleset) -> list[bool]:
    return [role in roleset.roles for role in NUMBERED]


def _filler_word(graph: Graph, tree: Tree, variable: str) -> int | None:
    """The head of the phrase that a node stands for. A coordination's is its first conjunct."""
    if graph.nodes[variable].concept in ("and", "or"):
        variable = graph.child(variable, "op1") or variable
    if not (tokens := graph.nodes[variable].tokens):
        return None
    word = head_word(tokens, tree.words)
    head = tree.words[word].head
    if head is not None and tree.words[word].deprel.startswith(
        ("cop", "aux", "case", "mark", "cc")
    ):
        word = head
    return tree.phrase_head(word)


def _edges(graph: Graph | None, tree: Tree, variable: str | None) -> Edges:
    if graph is None or variable is None:
        return {}
    return {
        (word, role): edge.target
        for edge in graph.outgoing(variable)
        if (role := _MODIFIER_OF.get(edge.role, edge.role)) in ROLES
        and (word := _filler_word(graph, tree, edge.target)) is not None
    }


def _best_first(odds: Floats) -> Iterator[tuple[int, str]]:
    """Each word takes one role at most, and each numbered role one word."""
    while odds.max() > 0:
        row, column = map(int, np.unravel_index(odds.argmax(), odds.shape))
        role = ROLES[column + 1]
        yield row, role
        odds[row] = -1
        if role not in MODIFIERS:
            odds[:, column] = -1


class RoleLabeller:
    def __init__(self, verbatlas: dict[str, AtlasFrame]) -> None:
        self._verbatlas, self._propbank = verbatlas, propbank()
        self._network = RoleNetwork().eval().requires_grad_(False)
        self._network.load_state_dict(load_file(ROLE_NETWORK))
        self._first_frames = {
            word.replace("_", " "): concept
            for concept, roleset in reversed(self._propbank.rolesets.items())
            for word, _ in roleset.aliases
            if roleset.roles
        }

    def label(self, sentence: Sentence, states: Tensor) -> Iterator[Predicate]:
        tree, nodes = Tree(sentence.tokens), word_nodes(sentence)
        words_of = {v: n.tokens for v, n in sentence.graph.nodes.items()} if sentence.graph else {}
        kinds, ends = self._network.read_words(states)
        for word, variable, roleset in self._predicates(sentence.graph, tree, kinds.numpy()):
            edges = _edges(sentence.graph, tree, variable)
            atlas = atlas_frame(self._verbatlas, roleset.name)
            arguments = tuple(
                Argument(
                    role,
                    roleset.roles.get(role) or MODIFIERS.get(role, ""),
                    head,
                    *tree.span(head, word, words_of.get(nodes.get(head, ""), ())),
                    edges.get((head, role)) or nodes.get(head),
                    atlas.roles.get(role),
                )
                for head, role in sorted(_best_first(self._odds(ends, word, roleset, edges)))
            )
            name, verbnet = roleset.name, tuple(roleset.verbnet)
            yield Predicate(word, variable, name, roleset.meaning, arguments, verbnet, atlas.name)

    def _frames(self, graph: Graph | None, tree: Tree) -> dict[int, tuple[str, Roleset]]:
        """The frames that are their word's own: not the `teach-01` of "teacher"."""
        frames: dict[int, tuple[str, Roleset]] = {}
        for variable, node in graph.nodes.items() if graph else ():
            if node.tokens and (roleset := self._propbank.rolesets.get(node.concept)):
                word = head_word(node.tokens, tree.words)
                forms = tree.lemmas[word], tree.words[word].text.lower()
                if any(alias.partition("_")[0] in forms for alias, _ in roleset.aliases):
                    frames.setdefault(word, (variable, roleset))
        return frames

    def _predicates(
        self, graph: Graph | None, tree: Tree, kinds: Floats
    ) -> Iterator[tuple[int, str | None, Roleset]]:
        frames = self._frames(graph, tree)
        kinds[list(frames), PREDICATE] += _FRAME_VOTE
        for word, kind in enumerate(kinds.argmax(axis=1).tolist()):
            if kind == PREDICATE and word in frames:
                yield word, *frames[word]
            elif kind != PLAIN:
                uses = use_of(tree, word, kind), tree.lemmas[word], tree.words[word].text.lower()
                found = (self._propbank.usual.get(u) or self._first_frames.get(u) for u in uses)
                if concept := next(filter(None, found), None):
                    yield word, None, self._propbank.rolesets[concept]

    def _odds(self, ends: Tensor, predicate: int, roleset: Roleset, edges: Edges) -> Floats:
        """For each word, the log odds of each role against none."""
        words, flags = torch.arange(len(ends)), frame_flags(roleset)
        frame = torch.tensor([flags], dtype=torch.float32)
        scores = self._network.roles(ends, torch.tensor([predicate]), frame, words).numpy()
        for word, role in edges:
            scores[word, ROLES.index(role)] += _EDGE_VOTE
        odds: Floats = scores[:, 1:] - scores[:, :1]
        odds[:, np.flatnonzero(np.logical_not(flags))] = odds[predicate] = -1
        return odds
