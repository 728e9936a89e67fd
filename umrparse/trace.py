"""What each stage of the pipeline made of a document."""

from dataclasses import dataclass

from umrparse.document import Document, Token
from umrparse.graph import Graph
from umrparse.links import Link


@dataclass(frozen=True, slots=True)
class SentenceTrace:
    """`words` are the syntactic words, which the candidates' alignments and the links index.

    `candidates` holds each ensemble member's AMR by name. It is empty, and `chosen` is None,
    for a sentence that came with its graph.
    """

    words: list[Token]
    candidates: dict[str, Graph]
    chosen: str | None
    rules: list[str]


@dataclass(frozen=True, slots=True)
class Trace:
    """`lost` are the links for which anchoring found no node."""

    sentences: list[SentenceTrace]
    links: list[Link]
    lost: list[Link]
    document: Document
