"""Puts syntactic words together again, since the outside models were trained on plain text."""

import re
from collections.abc import Sequence
from itertools import pairwise

from umrparse.document import Token
from umrparse.formats.symbols import one_line
from umrparse.syntax.words import plain_form

_CLITIC = re.compile(r"n't|'(?:s|m|d|re|ve|ll)", re.IGNORECASE)
_JOINS_LEFT = re.compile(r"[.,;:!?%)\]}]+|[-/]")
_JOINS_RIGHT = re.compile(r"[-/(\[{$£€]")


def plain_text(words: Sequence[Token]) -> str:
    """Spaced as in the source where offsets tell, and otherwise as English usually is.

    >>> plain_text([Token(word) for word in 'A 20 - year ban is n’t “ fair ” .'.split()])
    'A 20-year ban isn\\'t "fair".'
    """
    parts = [plain_form(word.text) for word in words[:1]]
    quoting = parts == ['"']
    for before, word in pairwise(words):
        previous, form = parts[-1], plain_form(word.text)
        if before.end is not None and word.start is not None:
            joined = before.end == word.start
        else:
            inside_quote = quoting and '"' in (previous, form)
            joined = inside_quote or bool(
                _JOINS_RIGHT.fullmatch(previous) or _JOINS_LEFT.fullmatch(form)
            )
        parts += [form] if joined or _CLITIC.fullmatch(form) else [" ", form]
        quoting ^= form == '"'
    return one_line("".join(parts))
