"""Line numbers and size checks, for all readers."""

import re
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache

from umrparse.document import Token
from umrparse.errors import InputError
from umrparse.limits import MAX_DOCUMENT_SENTENCES, MAX_SENTENCE_TOKENS, MAX_TOKEN_CHARACTERS

_EXCERPT_CHARACTERS = 40
_token = lru_cache(maxsize=50_000)(Token)  # a token is immutable, and slow to make


def with_line_feeds(text: str) -> str:
    """The text without a byte order mark, and with every line end as LF."""
    return text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def matches_by_line(
    pattern: re.Pattern[str], text: str, line: int
) -> Iterator[tuple[int, re.Match[str]]]:
    """Each match with its line number, given the number of the text's first line."""
    position = 0
    for match in pattern.finditer(text):
        line += text.count("\n", position, match.start())
        position = match.start()
        yield line, match


def excerpt(text: str) -> str:
    """Some of a user's text, quoted for a one-line message."""
    return repr(text if len(text) <= _EXCERPT_CHARACTERS else text[:_EXCERPT_CHARACTERS] + "...")


def check_sentence_count(count: int, line: int | None = None) -> None:
    if count > MAX_DOCUMENT_SENTENCES:
        raise InputError(f"more than {MAX_DOCUMENT_SENTENCES:,} sentences", line=line)


def check_words(words: list[str], line: int | None = None) -> None:
    if len(words) > MAX_SENTENCE_TOKENS:
        raise InputError(f"a sentence has more than {MAX_SENTENCE_TOKENS:,} tokens", line=line)
    if max(map(len, words), default=0) > MAX_TOKEN_CHARACTERS:
        raise InputError(f"a token has more than {MAX_TOKEN_CHARACTERS:,} characters", line=line)


def split_tokens(text: str, line: int) -> list[Token]:
    words = unicodedata.normalize("NFC", text).split(maxsplit=MAX_SENTENCE_TOKENS)
    check_words(words, line)
    return [_token(word) for word in words]


@contextmanager
def errors_from(source: str | None) -> Iterator[None]:
    """Names the file in each `InputError` that passes."""
    try:
        yield
    except InputError as error:
        raise InputError(error.reason, source, error.line) from None
