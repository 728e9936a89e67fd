"""What the UMR reader returns: a document, what it had to repair, and where things stood."""

from dataclasses import dataclass, field
from typing import Literal

from umrparse.document import LAYERS, Document, Layer, Relation

RepairKind = Literal[
    "layout",  # headers, numbering, the token lines and stray text
    "alignment",
    "graph",  # the syntax of a sentence graph; `ancast` skips or misreads such a sentence
    "duplicate-variable",  # the later node was renamed
    "undefined-variable",  # kept as an unquoted constant; `ancast` ignores that branch
    "triples",  # the syntax of a document block
]


@dataclass(frozen=True, slots=True)
class Repair:
    """A fault at a 1-based line. The message has the form "fault; what the reader did".

    `sentence` is a 0-based index. A `loss` is annotation that could not be read. `rescued` holds
    the triples of `layer` that were read in spite of the fault, and that `ancast` does not read.
    """

    line: int
    message: str
    kind: RepairKind = "layout"
    loss: bool = False
    sentence: int = 0
    layer: Layer | None = None
    rescued: tuple[Relation, ...] = ()

    @property
    def fault(self) -> str:
        """The message without its last clause, which says what the reader did."""
        return self.message.rpartition("; ")[0] or self.message


@dataclass(slots=True)
class GraphLines:
    """The line of each part of a graph. The lists run parallel to the graph's own."""

    nodes: dict[str, int] = field(default_factory=dict)
    edges: list[int] = field(default_factory=list)
    attributes: list[int] = field(default_factory=list)
    forward_edges: list[int] = field(default_factory=list)  # indices of edges to a later node
    renamed: set[str] = field(default_factory=set)  # nodes whose written name was taken


@dataclass(slots=True)
class SentenceLines:
    """`start` is the sentence's first line and `end` its last.

    `number` is the one that its variables should carry, as a file may start at any number.
    `heading` is all the text above the graph's header, in which `ancast` looks for anchors.
    """

    start: int
    end: int
    number: int
    heading: str = ""
    graph: GraphLines = field(default_factory=GraphLines)
    relations: dict[Layer, list[int]] = field(default_factory=lambda: {n: [] for n in LAYERS})


@dataclass(frozen=True, slots=True)
class Reading:
    """`lines` runs parallel to the document's sentences, and `repairs` is in line order."""

    document: Document
    repairs: list[Repair]
    lines: list[SentenceLines]

    @property
    def losses(self) -> list[Repair]:
        return [repair for repair in self.repairs if repair.loss]
