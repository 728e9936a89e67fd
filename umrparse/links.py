"""Document-level triples between words, before anchoring puts them on nodes."""

from dataclasses import dataclass
from typing import NamedTuple

from umrparse.document import Layer


class Position(NamedTuple):
    """A word of a document, by 0-based indices. Positions sort in reading order."""

    sentence: int
    word: int


@dataclass(frozen=True, slots=True)
class Link:
    """A `Relation` whose ends are words, or keywords such as `author`."""

    layer: Layer
    first: Position | str
    label: str
    second: Position | str
