"""Tells the line breaks that end a sentence from those that only wrap it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from umrparse.document import Token
from umrparse.limits import MAX_TOKEN_CHARACTERS
from umrparse.syntax.boundaries import ends_sentence, is_lowercase, opens_sentence
from umrparse.syntax.tokens import spaced_lines
from umrparse.syntax.words import plain_form, split_words

# Lines set in a proportional font differ in length, so only a clearly short one was ended by hand.
_FULL = 0.8
_NARROWEST_WRAP = 25
# Across an empty line, only a line of a usual page's width is taken to go on.
_PAGE_WIDTHS = range(30, 121)
_RULE = re.compile(r"([*=_#~-])(?: ?\1){2,}")
_HYPHENATED = re.compile(r"\w-$")
_MARKER = re.compile(r"(?:[-*•#]+|\d{1,2}[.)]) ")
_UNFINISHED = re.compile(
    r"(?:[,;(&]|\w-|\b(?:a|an|the|of|to|in|at|by|for|from|with|and|or|but|that|said|told))$"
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
            yield _unwrapped(passage)
            passage = []
        passage.append(line)
    yield _unwrapped(passage)


def _unwrapped(passage: list[_Line]) -> list[Token]:
    tokens: list[Token] = []
    for line in passage:
        first, *others = line.tokens
        if tokens and _is_one_word(tokens[-1].text, first.text):
            last = tokens.pop()
            first = Token(last.text + first.text, last.start, first.end)
        tokens += [first, *others]
    return tokens


def _is_one_word(end: str, start: str) -> bool:
    """Whether a line was wrapped at a hyphen that does not separate words, as in `non-stop`."""
    if not _HYPHENATED.search(end) or not start[0].isalpha() or start in ("and", "or", "to"):
        return False
    if len(end + start) > MAX_TOKEN_CHARACTERS:
        return False
    return split_words(end + start) != split_words(end) + split_words(start)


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
