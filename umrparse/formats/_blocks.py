"""Cuts a UMR file into sentences, and each sentence into its four blocks."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import IntEnum

from umrparse.formats._scanning import check_sentence_count, excerpt
from umrparse.formats.reading import Repair

SEPARATOR = "#" * 80


class Part(IntEnum):
    TOKENS = 0
    GRAPH = 1
    ALIGNMENT = 2
    TRIPLES = 3


HEADERS = {
    Part.GRAPH: "# sentence level graph:",
    Part.ALIGNMENT: "# alignment:",
    Part.TRIPLES: "# document level annotation:",
}
SENTENCE_NUMBER = re.compile(r"#\s*+::\s*+snt([0-9]{1,9})\b:?(.*)")
META_INFO = re.compile(r"#\s*+meta-info\b")
_HEADER = re.compile(
    r"#\s*+(?:(sentence[ -]level graph)|(alignments?)|(document[ -]level annotations?))\s*+:?",
    re.IGNORECASE,
)
_SEPARATOR = re.compile("#{10,}")


@dataclass(slots=True)
class Block:
    """Consecutive lines, the first of which has the number `start`."""

    start: int
    lines: list[str] = field(default_factory=list)

    @property
    def text(self) -> str:
        return "\n".join(self.lines)

    def filled(self) -> Iterator[tuple[int, str]]:
        """The number and the stripped text of each line that is not empty."""
        numbered = enumerate(map(str.strip, self.lines), self.start)
        return ((number, line) for number, line in numbered if line)


@dataclass(slots=True)
class RawSentence:
    """`comments` were taken out of the blocks after the first, leaving empty lines."""

    blocks: dict[Part, Block]
    comments: list[str] = field(default_factory=list)
    repairs: list[Repair] = field(default_factory=list)
    part: Part = Part.TOKENS
    marks: set[str] = field(default_factory=set)

    @property
    def start(self) -> int:
        return self.blocks[Part.TOKENS].start

    @property
    def end(self) -> int:
        last = self.blocks[self.part]
        return last.start + len(last.lines) - 1

    @property
    def begun(self) -> bool:
        """Whether it holds more than a separator or a preamble."""
        return self.part > Part.TOKENS or bool(self.marks - {"separator"})


def _opening_mark(line: str) -> str | None:
    """Which of the lines that a sentence has only once, at its head, this is."""
    if line[0] != "#":
        return line[:5] if line.startswith(("Words:", "Index:")) else None
    if _SEPARATOR.fullmatch(line):
        return "separator"
    if META_INFO.match(line):
        return "meta"
    return "number" if SENTENCE_NUMBER.match(line) else None


def _header_part(line: str) -> Part | None:
    header = _HEADER.fullmatch(line)
    return Part(header.lastindex) if header and header.lastindex else None


def is_structural(line: str) -> bool:
    """Whether a line could open a sentence or a block."""
    return bool(_opening_mark(line) or _header_part(line))


def _starts_sentence(current: RawSentence, mark: str | None, part: Part | None) -> bool:
    if part:
        return part in current.blocks
    if mark is None or not current.begun:
        return False
    repeated = mark in current.marks and mark != "meta"
    return current.part > Part.TOKENS or repeated or mark == "separator"


def _open_block(sentence: RawSentence, part: Part, number: int, line: str) -> None:
    if line != HEADERS[part]:
        message = f"the header {excerpt(line)} is misspelt; read as {HEADERS[part]!r}"
        sentence.repairs.append(Repair(number, message))
    sentence.blocks[part] = Block(number, [""])
    sentence.part = part


def split_sentences(text: str) -> Iterator[RawSentence]:
    """Finds sentences by their opening lines and blocks by their headers, never by empty lines."""
    current, count = RawSentence({Part.TOKENS: Block(1)}), 1
    for number, written in enumerate(text.split("\n"), 1):
        # Files that were joined end to end have a byte order mark at each joint.
        line = written.strip().removeprefix("\ufeff")
        if not line or line[0] not in "#WI":
            current.blocks[current.part].lines.append(written)
            continue
        mark, part = _opening_mark(line), _header_part(line)
        if _starts_sentence(current, mark, part):
            yield current
            current, count = RawSentence({Part.TOKENS: Block(number)}), count + 1
            check_sentence_count(count - 1, number)
        if mark:
            current.marks.add(mark)
        if part:
            _open_block(current, part, number, line)
        elif line[0] == "#" and current.part > Part.TOKENS:
            current.comments.append(line)
            current.blocks[current.part].lines.append("")
        else:
            current.blocks[current.part].lines.append(line)
    leftover = (line for _, line in current.blocks[Part.TOKENS].filled() if line[0] != "#")
    if current.begun or (count > 1 and any(leftover)):
        check_sentence_count(count, current.start)
        yield current
