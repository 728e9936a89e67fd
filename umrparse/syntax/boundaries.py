"""Where sentences end inside a passage."""

import re
from collections.abc import Container, Sequence

from umrparse.syntax.tokens import FINAL_MARKS
from umrparse.syntax.words import split_words

_OPENER = re.compile(
    r"""(?:["(] ?)?(?:An?|The|This|That|These|Those|There|Its?|He|His|She|Her|We|Our|They"""
    r"|Their|You|My|In|On|At|As|If|When|While|After|Before|But|However|Although|What|Why|How)"
    r"(?:[ ,']|$)"
)
_END = re.compile(rf"""[{FINAL_MARKS}]["')\]]*$""")
_CLOSERS = re.compile(r"""["')\]]+""")
_LEADS_ON = re.compile(
    r"""["'(\[]*(?:mr|mrs|ms|dr|prof|mt|gen|gov|sen|rep|rev|lt|col|sgt|capt|vs?|e\.g|i\.e|cf)\.""",
    re.IGNORECASE,
)
# A list number, a possible abbreviation, or an ellipsis.
_DOUBTFUL = re.compile(r"""["'(\[]*(?:\d{1,2}|[A-Z][a-z]{0,3})\.|.*\.\.""")


def opens_sentence(text: str) -> bool:
    """Whether `text` starts with a word that has a capital only at the start of a sentence."""
    return bool(_OPENER.match(text))


def ends_sentence(text: str) -> bool:
    """Whether `text` ends in a mark that can end a sentence."""
    return bool(_END.search(text[-8:]))


def is_lowercase(text: str) -> bool:
    """Whether `text` starts with a word in lower case, unlike `iPhone` or `The`."""
    return text[0].islower() and text.partition(" ")[0].islower()


def sentence_ends(chunks: Sequence[str], predicted: Container[int]) -> list[int]:
    """How many of the space-separated `chunks` stand before each sentence's end.

    `predicted` holds the ends that the model found. They count only after a final mark.
    """
    ends = []
    quotes = end = 0
    for index, chunk in enumerate(chunks):
        if index < end:
            continue
        quotes += chunk.count('"')
        if not ends_sentence(chunk) or _LEADS_ON.fullmatch(chunk):
            continue
        end = index + 1
        while end < len(chunks) and _closes(chunks[end], quotes):
            quotes += chunks[end].count('"')
            end += 1
        guessed = any(position in predicted for position in range(index + 1, end + 1))
        if end < len(chunks) and _is_end(chunk, " ".join(chunks[end : end + 2]), guessed):
            ends.append(end)
    return [*ends, len(chunks)]


def _closes(chunk: str, quotes: int) -> bool:
    """A mark set off by spaces belongs to the sentence before, unless it opens a quotation."""
    return bool(_CLOSERS.fullmatch(chunk)) and (chunk != '"' or quotes % 2 == 1)


def _is_end(chunk: str, following: str, guessed: bool) -> bool:
    """The model decides only what the spelling leaves open."""
    last_word = split_words(chunk)[-1]
    if last_word.endswith(".") and last_word.strip("."):
        return opens_sentence(following)
    is_capital = following.lstrip("\"'([ ")[:1].isupper()
    return guessed or (is_capital and not _DOUBTFUL.fullmatch(chunk))
