"""Parses one graph in PENMAN notation, noting lines and repairs.

`penman` recurses, gives no positions and rejects UMR's bare `23:45`, so it cannot do this job.
"""

import re
from collections.abc import Container
from contextlib import suppress
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple, Self

from umrparse.errors import InputError
from umrparse.formats._scanning import excerpt, matches_by_line
from umrparse.formats.inversion import written_edge
from umrparse.formats.reading import GraphLines, Repair, RepairKind
from umrparse.graph import Attribute, Graph, Node
from umrparse.limits import MAX_GRAPH_DEPTH, MAX_GRAPH_NODES

_MARKER = r"~(?:[a-z]\.?)?[0-9]{1,9}(?:,[0-9]{1,9})*+"
_ALIGNED = re.compile(_MARKER)
_PIECE = re.compile(
    rf"""
    (?=\S)(?:  # fails at once within an indent
    (?::(?P<role>[^\s():"/]++)\s*+)?
    (?:
        \(\s*+(?P<variable>[^\s():"/]++)\s*+/\s*+(?P<concept>"[^"\n]++"|[^\s():"]++)
      | (?(role)(?:
            (?P<string>"(?:[^"\\\n]|\\.)*+"(?:{_MARKER})?)
          | (?P<unclosed>["“].*+)
          | (?P<atom>[^\s():"]++(?::[0-9][^\s():"]*+)*+)
        )|(?!))
    )
    | (?P<close>\))
    | (?P<comment>\#.*+)
    | (?P<stray>\S[^\s()]*+))
    """,
    re.VERBOSE,
)


class _Branch(NamedTuple):
    """`defined` tells whether the value was a variable at that point of the text."""

    line: int
    parent: str
    role: str
    value: str
    tokens: tuple[int, ...] = ()
    quoted: bool = False
    defined: bool = False


@dataclass(slots=True)
class ParsedGraph:
    """`renamed` maps each variable that was defined again to the name of its last node."""

    graph: Graph = field(default_factory=lambda: Graph("", {}))
    lines: GraphLines = field(default_factory=GraphLines)
    repairs: list[Repair] = field(default_factory=list)
    renamed: dict[str, str] = field(default_factory=dict)


@lru_cache(maxsize=20_000)
def _unaligned(text: str) -> tuple[str, tuple[int, ...]]:
    """Split `want-01~e.2,3` into the symbol and its token indices."""
    start = text.rfind("~")
    if start < 1 or not _ALIGNED.fullmatch(text, start):
        return text, ()
    return text[:start], tuple(map(int, re.findall("[0-9]+", text[start:])))


@lru_cache(maxsize=20_000)
def _node(concept: str) -> Node:
    return Node(*_unaligned(concept))


class _Parser:
    def __init__(self, taken: Container[str]) -> None:
        self.taken = taken
        self.parsed = ParsedGraph()
        self.graph = self.parsed.graph
        self.open_nodes: list[str] = []
        self.branches: list[_Branch] = []

    def note(self, line: int, message: str, kind: RepairKind = "graph") -> None:
        self.parsed.repairs.append(Repair(line, message, kind))

    def read_all(self, text: str, line: int) -> Self:
        for piece_line, piece in matches_by_line(_PIECE, text, line):
            self.read(piece_line, piece)
        return self

    def read(self, line: int, piece: re.Match[str]) -> None:
        kind = piece.lastgroup
        if kind == "comment":
            return
        if self.graph.nodes and not self.open_nodes:
            self.read_surplus(line, piece[0])
        elif kind == "close" and self.open_nodes:
            self.open_nodes.pop()
        elif kind in ("stray", "close") or bool(piece["role"]) != bool(self.open_nodes):
            raise InputError(_unexpected(piece[0]), line=line)
        elif kind == "concept":
            self.read_node(line, piece)
        else:
            self.read_value(line, piece)

    def read_surplus(self, line: int, text: str) -> None:
        if text[0] == "(" or ":" in text:
            raise InputError(f"the graph is already closed before {excerpt(text)}", line=line)
        self.note(line, f"stray {excerpt(text)} after the graph; ignored", "layout")

    def read_node(self, line: int, piece: re.Match[str]) -> None:
        if len(self.open_nodes) >= MAX_GRAPH_DEPTH:
            raise InputError(f"the graph is nested more than {MAX_GRAPH_DEPTH} deep", line=line)
        if len(self.graph.nodes) >= MAX_GRAPH_NODES:
            raise InputError(f"the graph has more than {MAX_GRAPH_NODES:,} nodes", line=line)
        variable = self.new_variable(line, piece["variable"])
        self.graph.nodes[variable] = _node(piece["concept"])
        self.parsed.lines.nodes[variable] = line
        if "/" in piece["concept"] and not piece["concept"].startswith('"'):
            self.note(line, f"a slash in the concept {excerpt(piece['concept'])}; kept")
        if self.open_nodes:
            role = _unaligned(piece["role"])[0]
            self.branches.append(_Branch(line, self.open_nodes[-1], role, variable, defined=True))
        else:
            self.graph.root = variable
        self.open_nodes.append(variable)

    def new_variable(self, line: int, written: str) -> str:
        variable = written
        while variable in self.graph.nodes or variable in self.taken:
            variable = f"{variable}_{line}_{len(self.graph.nodes)}"
        if variable != written:
            self.parsed.renamed[written] = variable
            self.parsed.lines.renamed.add(variable)
            message = f"{excerpt(written)} is defined again; read as a new node"
            self.note(line, message, "duplicate-variable")
        return variable

    def read_value(self, line: int, piece: re.Match[str]) -> None:
        place = line, self.open_nodes[-1], _unaligned(piece["role"])[0]
        if piece["unclosed"]:
            self.read_unclosed(place, piece["unclosed"])
            return
        value, tokens = _unaligned(piece["string"] or piece["atom"])
        if piece["string"]:
            self.branches.append(_Branch(*place, value[1:-1], tokens, quoted=True))
        else:
            value = self.parsed.renamed.get(value, value)
            self.branches.append(_Branch(*place, value, tokens, defined=value in self.graph.nodes))

    def read_unclosed(self, place: tuple[int, str, str], rest: str) -> None:
        """Ends a string with its line, leaving out the brackets that close nodes there."""
        value = rest[1:].rstrip(") \t")
        surplus = rest.count(")", len(value) + 1) - max(0, value.count("(") - value.count(")"))
        if re.search(r"\s:\w", value) or not 0 <= surplus <= len(self.open_nodes):
            raise InputError(f"the string {excerpt(rest)} is not closed", line=place[0])
        value += ")" * (rest.count(")", len(value) + 1) - surplus)
        self.branches.append(_Branch(*place, value.removesuffix("”"), quoted=True))
        del self.open_nodes[len(self.open_nodes) - surplus :]
        self.note(place[0], f"the string {excerpt(value)} lacks a straight quote; added")

    def attach(self, branch: _Branch) -> None:
        lines = self.parsed.lines
        value = branch.value
        if not branch.defined and value not in self.graph.nodes and not branch.quoted:
            value = self.parsed.renamed.get(value, value)
        if branch.quoted or value not in self.graph.nodes:
            attribute = Attribute(branch.parent, branch.role, value, branch.quoted, branch.tokens)
            self.graph.attributes.append(attribute)
            lines.attributes.append(branch.line)
            return
        if not branch.defined:
            lines.forward_edges.append(len(lines.edges))
        self.graph.edges.append(written_edge(branch.parent, branch.role, value))
        lines.edges.append(branch.line)


def _unexpected(text: str) -> str:
    if text.startswith(":"):
        return f"the role {excerpt(text)} lacks a value or a node to belong to"
    if text.startswith("("):
        return f"expected ':role (variable / concept' at {excerpt(text)}"
    return f"unexpected {excerpt(text)} in the graph"


class _IndentedParser(_Parser):
    """Also closes nodes where a role lines up with the roles of a node further out."""

    def __init__(self, taken: Container[str]) -> None:
        super().__init__(taken)
        self.columns: dict[str, int] = {}

    def read(self, line: int, piece: re.Match[str]) -> None:
        if piece["role"] and self.open_nodes and (column := _indentation(piece)) is not None:
            aligned = [n for n, v in enumerate(self.open_nodes, 1) if self.columns.get(v) == column]
            if aligned and aligned[-1] < len(self.open_nodes):
                del self.open_nodes[aligned[-1] :]
                self.note(line, "a ')' is missing above this line; added, going by the indentation")
            self.columns.setdefault(self.open_nodes[-1], column)
        super().read(line, piece)


def _indentation(piece: re.Match[str]) -> int | None:
    """The column of a piece that begins its line."""
    start = piece.start()
    while start and piece.string[start - 1] in " \t":
        start -= 1
    indent = piece.string[start : piece.start()]
    return len(indent.expandtabs(4)) if piece.string[start - 1] == "\n" else None


def parse_graph(text: str, line: int = 1, taken: Container[str] = ()) -> ParsedGraph:
    """Parse text that starts at `line`, renaming variables that are already `taken`.

    Raises `InputError` where a repair would be a guess. A bracket missing at the very end is
    such a case, since more than the bracket may have been cut off.
    """
    parser = _Parser(taken).read_all(text, line)
    if not parser.graph.nodes:
        raise InputError("there is no graph", line=line)
    if missing := len(parser.open_nodes):
        start = parser.parsed.lines.nodes[parser.graph.root]
        with suppress(InputError):
            parser = _IndentedParser(taken).read_all(text, line)
        if parser.open_nodes:
            raise InputError(f"the graph lacks {missing} closing ')'", line=start)
    for branch in parser.branches:
        parser.attach(branch)
    return parser.parsed
