"""What the optional layers add to a sentence. Token indices count from 0."""

from dataclasses import dataclass

OPTIONAL_LAYERS = ("senses", "roles", "relations")


@dataclass(frozen=True, slots=True)
class WordSense:
    """The WordNet 3.0 sense of a word or fixed phrase, and the node that it evokes, if any.

    `key` is the sense key, `synset` NLTK's name for it, `category` its lexicographer file.
    """

    tokens: tuple[int, ...]
    variable: str | None
    key: str
    synset: str
    category: str
    gloss: str
    confidence: float


@dataclass(frozen=True, slots=True)
class Argument:
    """A PropBank role, such as ARG0 or ARGM-TMP, on the tokens from `first` to `last`."""

    role: str
    name: str
    head: int
    first: int
    last: int
    variable: str | None = None
    verbatlas: str | None = None


@dataclass(frozen=True, slots=True)
class Predicate:
    """A token that evokes a PropBank roleset, such as `give.01`."""

    token: int
    variable: str | None
    roleset: str
    meaning: str
    arguments: tuple[Argument, ...] = ()
    verbnet: tuple[str, ...] = ()
    verbatlas: str | None = None


@dataclass(frozen=True, slots=True)
class Entity:
    """`variable` is its node in the evidence, and `named` the coreferent node that has `name`."""

    name: str
    variable: str
    named: str


@dataclass(frozen=True, slots=True)
class Fact:
    """A Wikidata property, such as P19, between two entities.

    `modal` is the strength with which `source` holds it, such as `full-affirmative`.
    """

    subject: Entity
    property: str
    label: str
    object: Entity
    modal: str
    source: str
