"""WordNet's senses, numbered, so that a word's candidates are a range of rows."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

import numpy as np
from numpy.typing import NDArray

Indices = NDArray[np.int64]
Floats = NDArray[np.float32]
_PARTS_OF_SPEECH = {"1": "n", "2": "v", "3": "a", "4": "r", "5": "a"}


def entry_of(key: str) -> tuple[str, str]:
    """The lemma and part of speech of a sense key."""
    lemma, _, rest = key.partition("%")
    return lemma, _PARTS_OF_SPEECH[rest[0]]


@dataclass(frozen=True, slots=True)
class Target:
    """Words to disambiguate: their sentence, their indices in it, and their candidate senses."""

    sentence: int
    words: tuple[int, ...]
    senses: range


class Inventory:
    """`keys` has each entry's senses together, in WordNet's order. `synsets` numbers theirs."""

    def __init__(self, keys: Sequence[str], synsets: Indices) -> None:
        self.keys, self.synsets = keys, synsets
        self.synset_count = int(synsets.max()) + 1
        self.entries: dict[tuple[str, str], range] = {}
        start = 0
        for entry, group in groupby(keys, entry_of):
            self.entries[entry] = senses = range(start, start + len(list(group)))
            start = senses.stop

    def senses(self, lemma: str, part_of_speech: str) -> range:
        return self.entries.get((lemma, part_of_speech), range(0))

    def number(self, key: str) -> int | None:
        """None if WordNet 3.0 has no such sense."""
        return next((n for n in self.senses(*entry_of(key)) if self.keys[n] == key), None)
