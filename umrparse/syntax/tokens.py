"""Text to tokens that are in NFC and know their place in the text as it was given."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from itertools import accumulate

from umrparse.document import Token
from umrparse.errors import InputError
from umrparse.limits import (
    MAX_DOCUMENT_CHARACTERS,
    MAX_DOCUMENT_SENTENCES,
    MAX_SENTENCE_TOKENS,
    MAX_TOKEN_CHARACTERS,
)
from umrparse.syntax.words import split_words

# Soft hyphens, zero-width spaces, direction marks and byte order marks show as nothing.
_INVISIBLE = "\u00ad\u061c\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff\ufffe\uffff"
# Joiners spell emoji and Persian words, so they are kept, though only inside a token.
_JOINERS = "\u200c\u200d"
_SEPARATORS = r"\s\x00-\x1f\x7f-\x9f"
_HIDDEN = re.compile(f"[{_INVISIBLE}]")
_VISIBLE = f"[^{_SEPARATORS}{_INVISIBLE}{_JOINERS}]"
_CHUNK = re.compile(f"{_VISIBLE}(?:[^{_SEPARATORS}]*{_VISIBLE})?")
_TOO_LONG = re.compile(f"(?<![^{_SEPARATORS}])[^{_SEPARATORS}]{{{MAX_TOKEN_CHARACTERS + 1}}}")
FINAL_MARKS = ".!?…。！？"
_UNBROKEN = re.compile(f"[^{FINAL_MARKS}\\r\\n]+")
_SURROGATE = re.compile("[\ud800-\udfff]")
_LINE = re.compile(r"([^\r\n]*)(?:\r\n|\r|\n|\Z)")
_ENDLESS = f"more than {MAX_SENTENCE_TOKENS:,} words without the end of a sentence"


def spaced_tokens(text: str, start: int = 0, end: int | None = None) -> list[Token]:
    """What stands between the white space of `text[start:end]`."""
    return [
        Token(unicodedata.normalize("NFC", _HIDDEN.sub("", match.group())), *match.span())
        for match in _CHUNK.finditer(text, start, len(text) if end is None else end)
    ]


def spaced_lines(text: str) -> Iterator[tuple[int, list[Token]]]:
    """The number and the `spaced_tokens` of each line that has any."""
    for number, line in enumerate(_LINE.finditer(text), 1):
        if tokens := spaced_tokens(text, *line.span(1)):
            yield number, tokens


def split_token(token: Token, text: str | None) -> list[Token]:
    """The syntactic words of a token of `text`."""
    words = split_words(token.text)
    if len(words) == 1:
        return [token]
    if text is None or token.start is None or token.end is None:
        return [Token(word) for word in words]
    cuts = [token.start + cut for cut in _cuts(text[token.start : token.end], words)]
    return [
        Token(word, start, end)
        for word, start, end in zip(words, [token.start, *cuts], [*cuts, token.end], strict=True)
    ]


def _cuts(written: str, words: Sequence[str]) -> Iterator[int]:
    """Where in `written` each word but the last ends. Length in NFD is what both have in common."""
    position = owed = 0
    for word in words[:-1]:
        owed += len(unicodedata.normalize("NFD", word))
        while owed > 0 and position < len(written):
            if not (_HIDDEN.match(written, position) or written[position].isspace()):
                owed -= len(unicodedata.normalize("NFD", written[position]))
            position += 1
        yield position


def line_at(text: str, offset: int) -> int:
    return len(re.findall(r"\r\n|\r|\n", text[:offset])) + 1


def check_text(text: str, source: str | None) -> None:
    """Refuse text that is empty, is not Unicode, or is past a limit."""
    if len(text) > MAX_DOCUMENT_CHARACTERS:
        reason = f"more than {MAX_DOCUMENT_CHARACTERS:,} characters: split it into documents"
        raise InputError(reason, source)
    if not _CHUNK.search(text):
        raise InputError("there is no text to parse", source)
    if match := _TOO_LONG.search(text):
        reason = f"more than {MAX_TOKEN_CHARACTERS:,} characters without a space"
        raise InputError(reason, source, line_at(text, match.start()))
    if match := _SURROGATE.search(text):
        reason = f"U+{ord(match.group()):04X} is half of a character"
        raise InputError(reason, source, line_at(text, match.start()))


def check_running_text(text: str, source: str | None) -> None:
    """`check_text`, and a quick refusal of a stretch that nothing could divide into sentences."""
    check_text(text, source)
    for stretch in _UNBROKEN.finditer(text):
        if len(stretch.group().split(maxsplit=MAX_SENTENCE_TOKENS)) > MAX_SENTENCE_TOKENS:
            raise InputError(_ENDLESS, source, line_at(text, stretch.start()))


def check_stretch(tokens: Sequence[Token], text: str, source: str | None) -> None:
    """Refuse tokens of `text`, among which no sentence can end, if they make too many words."""
    if sum(len(token.text) for token in tokens) <= MAX_SENTENCE_TOKENS:
        return
    for length in accumulate(len(split_words(token.text)) for token in tokens):
        if length > MAX_SENTENCE_TOKENS:
            raise InputError(_ENDLESS, source, line_at(text, tokens[0].start or 0))


def check_sentence(number: int, length: int, source: str | None, line: int | None) -> None:
    """Refuse the `number`th sentence of a document, of `length` words, if it is past a limit."""
    if number > MAX_DOCUMENT_SENTENCES:
        reason = f"more than {MAX_DOCUMENT_SENTENCES:,} sentences: split it into documents"
        raise InputError(reason, source, line)
    if length > MAX_SENTENCE_TOKENS:
        reason = f"sentence {number} has more than {MAX_SENTENCE_TOKENS:,} words: split it"
        raise InputError(reason, source, line)
