"""Tells the line breaks that end a sentence from those that only wrap it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from umrparse.document import Token
from umrparse.syntax.boundaries import ends_sentence, is_lowercase, opens_sentence
from umrparse.syntax.tokens import spaced_lines
from umrparse.syntax.words import plain_form

# Lines set in a proportional font differ in length, so only a clearly short one was ended by hand.
_FULL = 0.8
_NARROWEST_WRAP = 25
# Across an empty line, only a line of a usual page's width is taken to go on.
_PAGE_WIDTHS = range(30, 121)
_RULE = re.compile(r"([*=_#~-])(?: ?\1){2,}")
_MARKER = re.compile(r"(?:[-*•#]+|\d{1,2}[.)]) ")
_UNFINISHED = re.compile(
    r"(?:[,;(&]|\b(?:a|an|the|of|to|in|at|by|for|from|with|and|or|but|that|said|told))$"
)


@dataclass(frozen=True, slots=True)
class _Line:
    number: int
    tokens: list[Token]
    text: str

    @property
    def width(self) -> int:
        """A URL alone on its line may overflow, and says nothing of the page."""
        return self.written_length if len(self.tokens) > 1 else 0

    @property
    def written_length(self) -> int:
        return sum(len(token.text) + 1 for token in self.tokens) - 1


def passages(text: str) -> Iterator[list[Token]]:
    """The paragraphs, titles and list items of `text`, as tokens split at white space."""
    passage: list[_Line] = []
    for number, tokens in spaced_lines(text):
        line = _Line(number, tokens, plain_form(" ".join(token.text for token in tokens)))
        if passage and _breaks(passage, line):
            yield [token for done in passage for token in done.tokens]
            passage = []
        passage.append(line)
    yield [token for done in passage for token in done.tokens]


def _breaks(passage: list[_Line], following: _Line) -> bool:
    line = passage[-1]
    if _RULE.fullmatch(line.text) or _RULE.fullmatch(following.text):
        return True
    if _MARKER.match(following.text) and (_MARKER.match(passage[0].text) or line.text[-1] == ":"):
        return True
    if following.number > line.number + 1:
        return not _spans_empty_line(passage, following)
    if ends_sentence(line.text) or is_lowercase(following.text) or _UNFINISHED.search(line.text):
        return False
    return _is_short(passage, following) or (len(passage) == 1 and _is_title(line, following))


def _is_short(passage: list[_Line], following: _Line) -> bool:
    """Whether the next word would easily have fitted on the last line of the passage."""
    width = max(_NARROWEST_WRAP, following.width, *(line.width for line in passage[-2:]))
    return passage[-1].written_length + 1 + len(following.tokens[0].text) <= _FULL * width


def _is_title(line: _Line, following: _Line) -> bool:
    """A line as long as its neighbours is a title if the next one plainly starts a sentence."""
    if line.text.startswith("# "):
        return True
    words = line.text.split()
    if any(map(ends_sentence, words)) or line.text[-1] == ":":
        return False
    return opens_sentence(following.text)


def _spans_empty_line(passage: list[_Line], following: _Line) -> bool:
    """Double spacing and page breaks put empty lines inside a sentence."""
    line = passage[-1]
    if line.width not in _PAGE_WIDTHS or following.width >= _PAGE_WIDTHS.stop:
        return False
    if ends_sentence(line.text) or _is_short(passage, following):
        return False
    double_spaced = len(passage) > 1 and line.number > passage[-2].number + 1
    return double_spaced or is_lowercase(following.text) or bool(_UNFINISHED.search(line.text))
