"""A sentence's dependency tree, as the roles layer reads it."""

from collections.abc import Sequence

from umrparse.document import Token

_NEVER_FIRST = frozenset(",.;:!?-–—)")
_NEVER_LAST = frozenset(",.;:!?-–—(")
# What belongs to the clause, and not to the phrase, that a predicative word heads.
_OF_THE_CLAUSE = (
    *("nsubj", "csubj", "expl", "cop", "aux", "mark", "cc", "advcl", "parataxis", "discourse"),
    "vocative",
)


class Tree:
    def __init__(self, words: Sequence[Token]) -> None:
        self.words = words
        self.lemmas = [word.lemma.lower() for word in words]
        self.dependents: list[list[int]] = [[] for _ in words]
        for index, word in enumerate(words):
            if word.head is not None:
                self.dependents[word.head].append(index)

    def below(self, word: int, *deprels: str) -> list[int]:
        return [d for d in self.dependents[word] if self.words[d].deprel.startswith(deprels)]

    def marker(self, word: int) -> str:
        """The word's preposition or subordinator."""
        return "_".join(self.lemmas[index] for index in self.below(word, "case", "mark"))

    def ancestry(self, word: int) -> list[int]:
        """The word, its head, and so on. A person's tree may have a cycle."""
        line = {word: None}
        while (head := self.words[word].head) is not None and head not in line:
            line[word := head] = None
        return list(line)

    def phrase_head(self, word: int) -> int:
        """A name's first word heads it, whichever word the graph is aligned to."""
        flat = (w for w in self.ancestry(word) if not self.words[w].deprel.startswith("flat"))
        return next(flat, word)

    def span(self, head: int, predicate: int, also: Sequence[int] = ()) -> tuple[int, int]:
        """The first and last word of the phrase around `head` that stops short of `predicate`.

        `also` has words that belong to it whatever the tree says, such as those of its name.
        """
        inside, queue = {head, *also} - {predicate}, [head]
        barred = {*self.ancestry(predicate)}
        if predicate in self.below(head, "cop"):
            barred.update(self.below(head, *_OF_THE_CLAUSE))
            barred.update(c for c in self.below(head, "conj") if self.below(c, "nsubj", "cop"))
            barred.update(d for d in self.dependents[head] if self.lemmas[d] == "not")
        elif head in barred:
            barred.update(self.below(head, "case", *_OF_THE_CLAUSE))
        for word in queue:
            fresh = [d for d in self.dependents[word] if d not in barred and d not in inside]
            inside.update(fresh)
            queue += fresh
        first = last = head
        while first - 1 in inside:
            first -= 1
        while last + 1 in inside:
            last += 1
        while first < head and self.words[first].text in _NEVER_FIRST:
            first += 1
        while last > head and self.words[last].text in _NEVER_LAST:
            last -= 1
        return first, last
