"""Questions to the Universal Dependencies analysis of a sentence."""

from collections.abc import Sequence

from umrparse.document import Token

_NO_WORD = Token("")


class Grammar:
    """Words go by index. None stands for the word of an unaligned node, and has no features."""

    def __init__(self, words: Sequence[Token]) -> None:
        self.words = words
        self._dependents: dict[tuple[int | None, str], list[int]] = {}
        for index, word in enumerate(words):
            if word.head is not None:
                self._dependents.setdefault((word.head, word.deprel), []).append(index)

    def __getitem__(self, word: int | None) -> Token:
        return _NO_WORD if word is None else self.words[word]

    def lemma(self, word: int | None) -> str:
        token = self[word]
        return (token.lemma or token.text).lower()

    def dependents(self, word: int | None, deprel: str) -> Sequence[int]:
        return self._dependents.get((word, deprel), ())

    def dependent(self, word: int | None, deprel: str) -> int | None:
        found = self._dependents.get((word, deprel))
        return found[0] if found else None

    def lemmas(self, word: int | None, deprel: str) -> list[str]:
        return [self.lemma(index) for index in self.dependents(word, deprel)]

    def span(self, tokens: Sequence[int]) -> tuple[int, ...]:
        """The first unbroken run of those `tokens` that are in the sentence."""
        if len(tokens) == 1 and 0 <= tokens[0] < len(self.words):
            return (tokens[0],)
        known = sorted({index for index in tokens if 0 <= index < len(self.words)})
        return tuple(index for step, index in enumerate(known) if index == known[0] + step)

    def head_word(self, span: Sequence[int]) -> int | None:
        """The first word of an unbroken `span` whose governor lies outside it."""
        for index in span:
            head = self.words[index].head
            if head is None or not span[0] <= head <= span[-1]:
                return index
        return span[0] if span else None
