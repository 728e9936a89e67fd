"""Reads the document-level block of a sentence."""

import re
from dataclasses import dataclass, field

from umrparse.document import LAYERS, Layer, Relation
from umrparse.formats._blocks import Block
from umrparse.formats._scanning import excerpt, matches_by_line
from umrparse.formats.reading import Repair

_PIECE = re.compile(
    r"""
    (?=\S)(?:  # fails at once within an indent
      (?P<head>\(\s*+(?P<variable>[^\s():/]++)\s*+/\s*+sentence\b)
    | (?P<group>:(?P<layer>(?i:temporal|modal|coref))\s*+(?=\()(?P<outer>\((?=\s*+[()]))?)
    | (?P<triple>(?P<opening>\(\s*+)?(?P<first>[^\s():]++)\s*+:(?P<label>[^\s():]++)\s++
        (?P<second>[^\s():]++)(?P<closing>\s*+\))?)
    | (?P<close>\))
    | (?P<stray>\S[^\s()]*+))
    """,
    re.VERBOSE,
)
_LAYERS = {str(layer): layer for layer in LAYERS}


@dataclass(slots=True)
class Group:
    """The triples of one layer, with their lines, and the faults that hide them from `ancast`."""

    layer: Layer
    line: int
    open: bool
    triples: list[tuple[int, Relation]] = field(default_factory=list)
    faults: list[tuple[int, str]] = field(default_factory=list)


class _Parser:
    def __init__(self, variable: str) -> None:
        self.variable = variable
        self.groups: list[Group] = []
        self.repairs: list[Repair] = []
        self.layers: set[Layer] = set()
        self.open_heads = 0

    def note(self, line: int, message: str, loss: bool = False) -> None:
        self.repairs.append(Repair(line, message, "triples", loss))

    @property
    def open_group(self) -> Group | None:
        return self.groups[-1] if self.groups and self.groups[-1].open else None

    def read_head(self, line: int, piece: re.Match[str]) -> None:
        self.open_heads += 1
        if piece["variable"] != self.variable:
            self.note(line, f"the block is named {excerpt(piece['variable'])}; read as its own")

    def read_group(self, line: int, piece: re.Match[str]) -> None:
        self.end_group()
        name = piece["layer"]
        group = Group(_LAYERS[name.lower()], line, open=bool(piece["outer"]))
        if not group.open:
            group.faults.append((line, f":{name} lacks its outer brackets; read its triples"))
        elif piece.string[piece.end()].isspace():
            group.faults.append((line, f":{name} has space inside '(('; read its triples"))
        if name != group.layer:
            group.faults.append((line, f":{name} is not in lowercase; read its triples"))
        if group.layer in self.layers:
            group.faults.append((line, f":{name} occurs again; joined the groups"))
        self.groups.append(group)
        self.layers.add(group.layer)

    def end_group(self) -> None:
        if group := self.open_group:
            group.faults.append((group.line, f":{group.layer} is not closed; closed it"))

    def read_triple(self, line: int, piece: re.Match[str]) -> None:
        text = " ".join(piece[0].split())
        if not self.groups:
            self.note(line, f"{excerpt(text)} is in no group; not read", loss=True)
            return
        group = self.groups[-1]
        group.triples.append((line, Relation(piece["first"], piece["label"], piece["second"])))
        if not piece["opening"] or not piece["closing"]:
            group.faults.append((line, f"{excerpt(text)} lacks a bracket; added it"))
        elif not group.open and not group.faults:
            self.note(line, f"{excerpt(text)} stands after its group; joined it to :{group.layer}")

    def read_close(self, line: int, piece: re.Match[str]) -> None:
        if group := self.open_group:
            group.open = False
        elif self.open_heads:
            self.open_heads -= 1
        elif not any(group.faults for group in self.groups[-len(LAYERS) :]):
            self.note(line, "a ')' too many; ignored")

    def read_stray(self, line: int, piece: re.Match[str]) -> None:
        text = excerpt(piece[0])
        if ":" in piece[0] or (piece[0][0] == "(" and piece[0] != "("):
            self.note(line, f"{text} is not part of a '(first :label second)'; not read", loss=True)
        elif group := self.open_group:
            group.faults.append((line, f"stray {text} among the triples; ignored"))
        else:
            self.note(line, f"stray {text}; ignored")


def _group_repairs(group: Group) -> list[Repair]:
    rescued = tuple(relation for _, relation in group.triples) if group.faults else ()
    return [
        Repair(line, message, "triples", layer=group.layer, rescued=rescued)
        for line, message in group.faults
    ]


def read_triples(block: Block, variable: str) -> tuple[list[Group], list[Repair]]:
    """The groups of a block that should be named `variable`."""
    parser = _Parser(variable)
    readers = {
        "head": parser.read_head,
        "group": parser.read_group,
        "triple": parser.read_triple,
        "close": parser.read_close,
        "stray": parser.read_stray,
    }
    for line, piece in matches_by_line(_PIECE, block.text, block.start):
        readers[piece.lastgroup or "stray"](line, piece)
    parser.end_group()
    repairs = [repair for group in parser.groups for repair in _group_repairs(group)]
    if parser.open_heads and not repairs:
        parser.note(block.start, "the block is not closed; closed it")
    return parser.groups, parser.repairs + repairs
