"""The text and size of the box that stands for a node."""

import math
import textwrap
import unicodedata
from dataclasses import dataclass
from typing import NamedTuple

from umrparse.exports.diagram import Box
from umrparse.exports.layout import Size

# A fixed-width font is the only kind whose text can be measured without knowing the reader's.
FONT = "ui-monospace,Menlo,Consolas,'Liberation Mono','DejaVu Sans Mono',monospace"
LARGE, SMALL = 13, 11
LINE_HEIGHT = 14
PADDING = Size(7, 4)
_CHARACTER_WIDTH = 0.61
_LINE_CHARACTERS = 24


class Badge(NamedTuple):
    """A short text beside a node's variable, and the CSS classes of its box."""

    text: str = ""
    classes: str = ""


class Line(NamedTuple):
    """A line of small print, and the variable that it points to, if any."""

    text: str
    target: str | None = None


@dataclass(frozen=True, slots=True)
class Label:
    """The role and the variable share the first line. The concept and the other lines follow."""

    variables: list[str]
    badge: Badge
    role: str
    concept: list[str]
    lines: list[Line]

    @property
    def corner(self) -> str:
        return f"{self.variables[0]} {self.badge.text}".rstrip()

    @property
    def size(self) -> Size:
        small = [f"{self.role} {self.corner}", *(line.text for line in self.lines)]
        widths = [text_width(text, LARGE) for text in self.concept]
        widths += [text_width(text, SMALL) for text in small]
        height = (len(small) + len(self.concept)) * LINE_HEIGHT
        return Size(math.ceil(max(widths)) + 2 * PADDING.width, height + 2 * PADDING.height)


def text_width(text: str, font_size: int) -> float:
    wide = 0 if text.isascii() else sum(unicodedata.east_asian_width(c) in "WF" for c in text)
    return (len(text) + wide) * font_size * _CHARACTER_WIDTH


def wrapped(text: str) -> list[str]:
    return [text] if len(text) <= _LINE_CHARACTERS else textwrap.wrap(text, _LINE_CHARACTERS)


def label_of(box: Box, badge: Badge) -> Label:
    lines = [Line(text) for role, value in box.constants for text in wrapped(f":{role} {value}")]
    role = f":{box.role}" if box.role else ""
    return Label(box.variables, badge, role, wrapped(box.concept), lines)
