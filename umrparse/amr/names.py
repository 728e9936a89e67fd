"""Between the words of a name and its `:op` strings."""

import re
from collections.abc import Collection, Sequence
from os.path import commonprefix

from umrparse.amr.lexicon import Lexicon
from umrparse.document import Token
from umrparse.formats.symbols import safe_string
from umrparse.syntax.words import plain_form

_LONGEST_NAME = 20
_GLUED = re.compile(r" (-|/) | ('s|'|\.|!|,|:|n't)(?= |$)")


def name_key(words: Sequence[str]) -> str:
    return " ".join(plain_form(word) for word in words).lower()


def written_parts(words: Sequence[str]) -> tuple[str, ...]:
    """Hyphens and possessives, which are words of their own, go back into their names."""
    text = " ".join(form for word in words if (form := plain_form(word)) != '"')
    glued = _GLUED.sub(lambda match: match[1] or match[2], text)
    return tuple(safe_string(part) for part in glued.split() or words)


def name_parts(words: Sequence[str], lexicon: Lexicon) -> tuple[str, ...]:
    """The strings of the name that `words` spell or, like "Spanish", derive from."""
    return tuple(lexicon.names.get(name_key(words), ())) or written_parts(words)


def _letters(parts: Sequence[str]) -> str:
    return "".join(filter(str.isalnum, "".join(parts))).lower()


def find_name(
    parts: Sequence[str], words: Sequence[Token], taken: Collection[int], lexicon: Lexicon
) -> tuple[int, ...]:
    """The span outside `taken` that looks most like the name; empty if none does."""
    wanted = _letters(parts)
    initials = _letters([part[0] for part in parts if part[:1].isupper()])
    texts = [word.text for word in words]
    best: tuple[int, ...] = ()
    best_likeness = 0.25
    for start in range(len(texts)):
        for end in range(start + 1, min(start + _LONGEST_NAME, len(texts)) + 1):
            if end - 1 in taken or not _letters(texts[start : start + 1]):
                break
            found = _letters(texts[start:end])
            ends = max(len(commonprefix([found, wanted])), len(found) * wanted.endswith(found))
            likeness = ends / max(len(found), len(wanted)) if ends > 2 or found == wanted else 0
            if len(found) > 1 and found == initials and texts[start].isupper():
                likeness = 0.8
            if _letters(lexicon.names.get(name_key(texts[start:end]), ())) == wanted:
                likeness = 0.99
            if likeness > best_likeness:
                best, best_likeness = tuple(range(start, end)), likeness
            if len(found) > len(wanted) + 8:
                break
    return best
