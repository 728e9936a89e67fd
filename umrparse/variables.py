"""UMR's variable names: `s`, the sentence number, a letter and an optional counter."""

import re
import unicodedata
from collections.abc import Container, Iterator
from itertools import count

from umrparse.graph import Graph

VARIABLE = re.compile(r"s[0-9]+[a-z]+[0-9]*")


def block_variable(sentence_number: int) -> str:
    """The name reserved for a sentence's document-level block."""
    return f"s{sentence_number}s0"


def sentence_number_of(variable: str) -> int | None:
    number = re.match(r"s([0-9]{1,9})[a-z]", variable)
    return int(number[1]) if number else None


def is_standard(variable: str, sentence_number: int) -> bool:
    """Whether every UMR tool accepts this name for a node of that sentence."""
    shape = re.fullmatch(r"s([0-9]+)[a-z][0-9]*", variable)
    own = shape is not None and shape[1] == str(sentence_number)
    return own and variable != block_variable(sentence_number)


class VariableNamer:
    """Hands out the unused names of one sentence."""

    def __init__(self, sentence_number: int, taken: Container[str] = ()) -> None:
        self._prefix = f"s{sentence_number}"
        self._taken = taken
        self._counters: dict[str, Iterator[int]] = {}

    def name(self, concept: str) -> str:
        initial = unicodedata.normalize("NFKD", concept[:1]).lower()[:1]
        stem = self._prefix + (initial if "a" <= initial <= "z" else "x")
        names = (f"{stem}{n}" if n > 1 else stem for n in self._counters.setdefault(stem, count(1)))
        return next(name for name in names if name not in self._taken)


def name_variables(graph: Graph, sentence_number: int, taken: Container[str] = ()) -> Graph:
    """The graph with its variables named after their concepts, in the order of `graph.nodes`.

    >>> from umrparse.formats.penman_text import decode_graph
    >>> list(name_variables(decode_graph("(a / pay-01 :ARG0 (b / person))"), 3).nodes)
    ['s3p', 's3p2']
    """
    namer = VariableNamer(sentence_number, taken)
    return graph.renamed({old: namer.name(node.concept) for old, node in graph.nodes.items()})
