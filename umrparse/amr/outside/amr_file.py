"""A file of another parser's AMRs, whose entries are found by their text."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from umrparse.amr.outside.plain_text import plain_text
from umrparse.document import Sentence, Token
from umrparse.errors import InputError
from umrparse.formats.amr import read_amr
from umrparse.formats.files import read_text
from umrparse.formats.symbols import safe_concept
from umrparse.graph import Graph, Node
from umrparse.syntax.tokens import spaced_tokens
from umrparse.syntax.words import plain_form

# What tokenisers write for brackets and inner hyphens, and Structured-BART's extra last token.
_ESCAPES = {"-LRB-": "(", "-RRB-": ")", "-LSB-": "[", "-RSB-": "]", "-LCB-": "{", "-RCB-": "}"}
_ESCAPES |= {"@-@": "-", "@/@": "/", "@:@": ":", "<ROOT>": ""}
_ESCAPE = re.compile("|".join(_ESCAPES))
_QUOTES = re.compile("['\"]+")
_DASHES = re.compile("[-\u2010-\u2015\u2212]+")
_NO_WIDTH = str.maketrans("", "", "'-")
_SHOWN_CHARACTERS = 200

# The texts before, of and after a sentence. None stands for any.
_Context = tuple[str | None, str, str | None]


def _spelling(text: str) -> str:
    """What is left of a text without its spacing and its style of quotes and dashes."""
    unspaced = "".join(token.text for token in spaced_tokens(text))
    unescaped = _ESCAPE.sub(lambda escape: _ESCAPES[escape[0]], unspaced)
    return _DASHES.sub("-", _QUOTES.sub("'", plain_form(unescaped)))


def _sentence_spelling(words: Sequence[Token]) -> str:
    return _spelling(" ".join(word.text for word in words))


def _contexts(texts: Sequence[str], index: int) -> list[_Context]:
    """From the most telling to the least."""
    before = texts[index - 1] if index else None
    after = texts[index + 1] if index + 1 < len(texts) else None
    pairs = ((before, after), (before, None), (None, after), (None, None))
    return list(dict.fromkeys((first, texts[index], last) for first, last in pairs))


def _words_of_tokens(tokens: Sequence[Token], words: Sequence[Token]) -> dict[int, range]:
    """The words that each token overlaps. Empty if the two do not spell the same."""
    theirs, ours = (
        [(i, c) for i, token in enumerate(side) for c in _spelling(token.text).translate(_NO_WIDTH)]
        for side in (tokens, words)
    )
    spans: dict[int, range] = {}
    if [character for _, character in theirs] == [character for _, character in ours]:
        for (token, _), (word, _) in zip(theirs, ours, strict=True):
            spans[token] = range(spans[token].start if token in spans else word, word + 1)
    return spans


def _over_words(graph: Graph, spans: dict[int, range]) -> Graph:
    def moved(tokens: tuple[int, ...]) -> tuple[int, ...]:
        return tuple(sorted({word for token in tokens for word in spans.get(token, ())}))

    nodes = {v: Node(safe_concept(n.concept), moved(n.tokens)) for v, n in graph.nodes.items()}
    attributes = [replace(a, tokens=moved(a.tokens)) for a in graph.attributes]
    return Graph(graph.root, nodes, list(graph.edges), attributes)


def _is_stand_in(graph: Graph, words: Sequence[Token]) -> bool:
    """Where their decoding fails, SPRING and its heirs write that a dog barks."""
    barks = sorted(node.concept for node in graph.nodes.values()) == ["bark-01", "dog"]
    return barks and not any("bark" in word.text.lower() for word in words)


def _graph(entry: Sentence, words: Sequence[Token]) -> Graph | None:
    if entry.graph is None or _is_stand_in(entry.graph, words):
        return None
    return _over_words(entry.graph, _words_of_tokens(entry.tokens, words))


class AmrFile:
    """Keeps no place between calls, so results do not depend on what was parsed before."""

    def __init__(self, path: Path) -> None:
        self._source = str(path)
        self._entries = [entry for entry in read_amr(read_text(path), self._source) if entry.tokens]
        if not self._entries:
            raise InputError("no AMR has a '# ::snt' or '# ::tok' line to find it by", self._source)
        tokenised = [_sentence_spelling(entry.tokens) for entry in self._entries]
        written = [_spelling(entry.meta.get("snt", "")) for entry in self._entries]
        self._positions: dict[_Context, list[int]] = defaultdict(list)
        for index in range(len(self._entries)):
            for context in {*_contexts(tokenised, index), *_contexts(written, index)}:
                self._positions[context].append(index)

    def parse(self, sentences: Sequence[Sequence[Token]]) -> list[Graph | None]:
        """A repeated sentence takes the entry with its neighbours, and then the next in order."""
        texts = [_sentence_spelling(words) for words in sentences]
        graphs, position = [], -1
        for index, words in enumerate(sentences):
            found = next(filter(None, map(self._positions.get, _contexts(texts, index))), None)
            if not found or not texts[index]:
                shown = plain_text(words)[:_SHOWN_CHARACTERS]
                # The caller puts the text's own file in front.
                reason = f"{self._source} has no entry for the sentence {shown!r}"
                raise InputError(f"{reason}; sentence breaks must agree")
            position = found[bisect_right(found, position) % len(found)]
            graphs.append(_graph(self._entries[position], words))
        return graphs
