"""Counts the frames in which a corpus uses each verb sense, and the classes of their fillers."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from umrparse.document import Document, Sentence
from umrparse.layers.propbank import MODIFIERS
from umrparse.layers.results import Argument, Predicate, WordSense
from umrparse.layers.tree import Tree


@dataclass(frozen=True, slots=True)
class Frame:
    """`slots` counts the classes of each slot's fillers. A slot is a role and its preposition."""

    count: int
    slots: dict[str, dict[str, int]]


@dataclass(frozen=True, slots=True)
class VerbEntry:
    key: str
    synset: str
    gloss: str
    count: int
    rolesets: dict[str, int]
    frames: list[Frame]


@dataclass(frozen=True, slots=True)
class _Use:
    sense: tuple[str, str, str]
    roleset: str
    fillers: dict[str, str]


def _filler_class(sentence: Sentence, argument: Argument, senses: dict[int, WordSense]) -> str:
    """A noun's WordNet category; for a name or pronoun, the concept of its node."""
    token = sentence.tokens[argument.head]
    if token.upos == "VERB" or token.deprel in ("ccomp", "xcomp", "csubj", "advcl"):
        return "clause"
    if sense := senses.get(argument.head):
        return sense.category
    if sentence.graph and argument.variable and token.upos in ("PROPN", "PRON"):
        concept = sentence.graph.nodes[argument.variable].concept
        return "noun.person" if concept == "person" else concept
    return token.upos.lower()


def _slots(tree: Tree, predicate: Predicate) -> Iterator[tuple[str, Argument]]:
    for argument in sorted(predicate.arguments, key=lambda argument: argument.role):
        if argument.role not in MODIFIERS:
            yield f"{argument.role} {tree.marker(argument.head)}".strip(), argument


def _uses(sentence: Sentence) -> Iterator[_Use]:
    senses = {token: sense for sense in sentence.senses for token in sense.tokens}
    tree = Tree(sentence.tokens)
    for predicate in sentence.predicates:
        sense = senses.get(predicate.token)
        if sense and sense.category.startswith("verb."):
            fillers = {s: _filler_class(sentence, a, senses) for s, a in _slots(tree, predicate)}
            yield _Use((sense.key, sense.synset, sense.gloss), predicate.roleset, fillers)


def verb_entries(documents: Iterable[Document]) -> list[VerbEntry]:
    """By sense key, from documents that have the layers `senses` and `roles`."""
    rolesets: dict[tuple[str, str, str], Counter[str]] = defaultdict(Counter)
    frames: dict[tuple[str, str, str], Counter[tuple[str, ...]]] = defaultdict(Counter)
    fillers: dict[tuple[str, tuple[str, ...], str], Counter[str]] = defaultdict(Counter)
    for use in (use for d in documents for sentence in d.sentences for use in _uses(sentence)):
        rolesets[use.sense][use.roleset] += 1
        frames[use.sense][tuple(use.fillers)] += 1
        for slot, filler in use.fillers.items():
            fillers[use.sense[0], tuple(use.fillers), slot][filler] += 1
    return [
        VerbEntry(
            *sense,
            counts.total(),
            dict(counts.most_common()),
            [
                Frame(count, {s: dict(fillers[sense[0], slots, s].most_common()) for s in slots})
                for slots, count in frames[sense].most_common()
            ],
        )
        for sense, counts in sorted(rolesets.items())
    ]
