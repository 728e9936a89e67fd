"""Turns users' text into concepts and strings that every UMR and AMR tool can read."""

import re
import unicodedata

from umrparse.variables import VARIABLE

_APOSTROPHES = str.maketrans("", "", "'’")
_CONTROLS = re.compile(r"[\s\x00-\x1f\x7f-\x9f]+")
_BLOCK_HEADER = re.compile(r"# (?=sentence level graph:|alignment:|document level annotation:|::)")
_ATOM = re.compile(r"[a-z0-9+-]+|[0-9]+[.:][0-9]+")
_PLAIN_SYMBOL = re.compile(r'[^\s\x00-\x1f():#/"~]+')


def safe_concept(text: str) -> str:
    """Lowercase letters, digits and hyphens, starting with a letter.

    >>> [safe_concept(text) for text in ("Ice cream", "and/or", "2x4", "***")]
    ['ice-cream', 'and-or', 'num-2x4', 'thing']
    """
    lowered = unicodedata.normalize("NFC", text.lower().translate(_APOSTROPHES))
    kept = (c if c.isalnum() or unicodedata.category(c) in ("Mn", "Mc") else " " for c in lowered)
    # Emoji leave variation selectors behind, which are marks without a letter.
    parts = [part for part in "".join(kept).split() if any(c.isalnum() for c in part)]
    concept = "-".join(parts) or "thing"
    return concept if concept[0].isalpha() else f"num-{concept}"


def safe_string(text: str) -> str:
    """What can stand between quotes: one line, not empty, and without a double quote.

    >>> safe_string('a 5" nail')
    "a 5' nail"
    """
    content = one_line(text.replace('\\"', "'").replace('"', "'")) or "_"
    # PENMAN readers would take an odd backslash as escaping the closing quote.
    backslashes = len(content) - len(content.rstrip("\\"))
    return content + "\\" * (backslashes % 2)


def one_line(text: str) -> str:
    """NFC text with single spaces, in which no tool can find a block header."""
    spaced = _CONTROLS.sub(" ", text).strip()
    return _BLOCK_HEADER.sub("#", unicodedata.normalize("NFC", spaced))


def one_word(text: str) -> str:
    """A token as it can stand in a line of tokens separated by spaces."""
    return "_".join(unicodedata.normalize("NFC", text).split()) or "_"


def is_symbol(text: str) -> bool:
    """Whether `text` can stand unquoted in PENMAN notation."""
    return _PLAIN_SYMBOL.fullmatch(text) is not None


def is_atom(text: str) -> bool:
    """Whether UMR's specification, which is stricter, allows `text` as an unquoted constant."""
    return _ATOM.fullmatch(text) is not None and not VARIABLE.fullmatch(text)


def symbol(text: str) -> str:
    """A concept or label as its author wrote it, unless that would break the notation."""
    return unicodedata.normalize("NFC", text) if is_symbol(text) else safe_concept(text)
