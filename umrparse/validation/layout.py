"""Checks of the lines of a file, as opposed to what they say."""

import unicodedata
from collections import defaultdict
from collections.abc import Iterator

from umrparse.formats._blocks import HEADERS, SEPARATOR
from umrparse.formats._heading import EMPTY_CONCEPT
from umrparse.formats._scanning import with_line_feeds
from umrparse.formats.reading import Reading
from umrparse.validation.problems import Problem, error, warning


def _line_faults(line: str, previous: str, gap: int) -> Iterator[str]:
    """`gap` counts the empty lines between the line and the `previous` one with text."""
    if line.lstrip().startswith(")"):
        yield "a line starts with ')'"
    if line.startswith("Words:") and "\t" in line:
        yield "a tab among the tokens, at which UMR-Writer loses tokens"
    if not unicodedata.is_normalized("NFC", line):
        yield "the text is not in Unicode NFC"
    if line.rstrip() == SEPARATOR:
        if previous and gap != 2:
            yield "a sentence should follow exactly two empty lines"
    elif line.rstrip() in HEADERS.values():
        if gap != 1:
            yield "a block should follow exactly one empty line"
    elif gap:
        yield "an empty line inside a block"
    elif line.startswith("#") and previous and not previous.startswith("#"):
        yield "a comment inside a block"


def _spacing_faults(lines: list[str]) -> Iterator[tuple[int, str]]:
    previous, gap = "", 0
    for number, line in enumerate(lines, 1):
        if line != line.rstrip():
            yield number, "white space at the end of a line"
        if line.strip():
            yield from ((number, fault) for fault in _line_faults(line, previous, gap))
            previous, gap = line, 0
        else:
            gap += 1
    if gap != 3:  # splitting leaves an empty piece after the last line end
        yield len(lines) - gap, "the file should end with exactly two empty lines"


def check_layout(text: str, reading: Reading) -> Iterator[Problem]:
    """A fault of spacing tends to run through a file, so each kind is reported once."""
    lines = with_line_feeds(text).split("\n")
    places = defaultdict(list)
    if text.startswith("\ufeff"):
        places["a byte order mark"].append(1)
    if "\r" in text:
        places["line ends should be LF alone"].append(text.count("\n", 0, text.index("\r")) + 1)
    for number, fault in _spacing_faults(lines):
        places[fault].append(number)
    for sentence, where in zip(reading.document.sentences, reading.lines, strict=True):
        if SEPARATOR not in where.heading.split("\n"):
            places["a sentence should start with a line of 80 '#'"].append(where.start)
        graph = sentence.graph
        is_stub = graph and graph.nodes[graph.root].concept == EMPTY_CONCEPT
        if not sentence.tokens and not is_stub:
            yield error(where.start, "the sentence has no 'Words:' line with tokens")
    for fault, (first, *others) in places.items():
        yield warning(first, f"{fault} (and on {len(others)} more lines)" if others else fault)
