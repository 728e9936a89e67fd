"""The document model, which every stage and format shares."""

import datetime
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from umrparse.graph import Graph
from umrparse.layers.results import Fact, Predicate, WordSense

ROOT = "root"
AUTHOR = "author"
NULL_CONCEIVER = "null-conceiver"
DOCUMENT_TIME = "document-creation-time"
KEYWORDS = frozenset(
    {ROOT, AUTHOR, NULL_CONCEIVER, DOCUMENT_TIME, "have-condition-91"}
    | {"past-reference", "present-reference", "future-reference"}
)

Layer = Literal["temporal", "modal", "coref"]
LAYERS: tuple[Layer, ...] = ("temporal", "modal", "coref")


@dataclass(frozen=True, slots=True)
class Token:
    """A token in NFC, with its place in `Document.text` and its Universal Dependencies analysis.

    `head` is the 0-based index of the governing token, and None for the root.
    The analysis is empty in a sentence that has not been through the syntax stage.
    """

    text: str
    start: int | None = None
    end: int | None = None
    lemma: str = ""
    upos: str = ""
    xpos: str = ""
    feats: Mapping[str, str] = field(default_factory=dict)
    head: int | None = None
    deprel: str = ""


@dataclass(frozen=True, slots=True)
class Relation:
    """A document-level triple. The label, without colon, describes the second end.

    Each end is a variable of the document or one of `KEYWORDS`.
    """

    first: str
    label: str
    second: str


@dataclass(slots=True)
class Sentence:
    """A sentence, its graph, and the document-level triples written in its block.

    `confidence` is the AMR parsers' agreement, from 0 to 1. `fallbacks` names each place where
    a stage had to do something other than its usual work. The last three fields are the optional
    layers; this sentence is the evidence for its `facts`.
    """

    tokens: list[Token]
    graph: Graph | None = None
    temporal: list[Relation] = field(default_factory=list)
    modal: list[Relation] = field(default_factory=list)
    coref: list[Relation] = field(default_factory=list)
    confidence: float | None = None
    fallbacks: list[str] = field(default_factory=list)
    meta: dict[str, str] = field(default_factory=dict)
    senses: tuple[WordSense, ...] = ()
    predicates: tuple[Predicate, ...] = ()
    facts: tuple[Fact, ...] = ()

    @property
    def words(self) -> list[str]:
        return [token.text for token in self.tokens]

    def layer(self, name: Layer) -> list[Relation]:
        return {"temporal": self.temporal, "modal": self.modal, "coref": self.coref}[name]


@dataclass(slots=True)
class Document:
    """Sentences whose variables are unique across the document."""

    sentences: list[Sentence]
    text: str | None = None
    id: str | None = None
    date: datetime.date | None = None

    def _repr_html_(self) -> str:
        """The viewer's page, for Jupyter."""
        from umrparse.viewer.page import render_frame

        return render_frame(self)
