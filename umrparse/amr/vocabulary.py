"""Numbers the labels and roles, and lays out each word's choices as arrays."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from umrparse.amr.candidates import KINDS, RELATIONS, CandidateFinder
from umrparse.amr.lexicon import Lexicon
from umrparse.amr.sketch import CONSTANT_MARK
from umrparse.document import Token
from umrparse.graph import without_sense

# Label 0 ends a word's items, and label 1 stands for all that were too rare to number.
STOP, RARE = 0, 1
MAX_SLOTS = 5
MAX_CANDIDATES = 24
NUMBERED_ROLE_COUNT = 7
_SENSE_COUNT = 20
# A frame's shape is the set of its numbered roles, as bits. Three more shapes follow those.
_PLAIN, _CONSTANT, _STRING = (2**NUMBERED_ROLE_COUNT + offset for offset in range(3))
SHAPE_COUNT = _STRING + 1
FEATURES_PER_CANDIDATE = 4


@dataclass(frozen=True, slots=True)
class Choices:
    """A word's own candidates. The closed labels are open to every word besides."""

    labels: list[str]
    # Candidates by features. The first feature is the label's number.
    features: NDArray[np.int64]


class Vocabulary:
    def __init__(
        self, closed: list[str], lexical: list[str], roles: list[str], lexicon: Lexicon
    ) -> None:
        """`closed` labels need no word to spell them; `lexical` ones are only ever candidates."""
        self.closed = ["", "", *closed]
        self.roles = roles
        self.lexicon = lexicon
        self._numbers = {label: n for n, label in enumerate(closed + lexical, RARE + 1)}
        self._usual = frozenset(lexicon.usual_frames)
        self._finder = CandidateFinder(lexicon)
        self.label_count = len(self.closed) + len(lexical)
        self._first_sense = self.label_count + len(KINDS) * len(RELATIONS)
        self._first_usual = self._first_sense + _SENSE_COUNT
        self.feature_count = self._first_usual + 2
        self.describe = lru_cache(maxsize=100_000)(self._describe)
        self._choices = lru_cache(maxsize=100_000)(self._word_choices)

    def _describe(self, label: str) -> tuple[int, int]:
        """The label's number and shape."""
        if label.startswith(CONSTANT_MARK):
            shape = _STRING if label.endswith('"') else _CONSTANT
        elif without_sense(label) == label:
            shape = _PLAIN
        else:
            shape = sum(2 ** int(digit) for digit in self.lexicon.roles.get(label, "0123456"))
        return self._numbers.get(label, RARE), shape

    def _word_choices(self, found: tuple[tuple[str, tuple[str, str]], ...]) -> Choices:
        kept = sorted(found, key=lambda entry: self.describe(entry[0])[0] == RARE)[:MAX_CANDIDATES]
        features = np.zeros((MAX_CANDIDATES, FEATURES_PER_CANDIDATE), dtype=np.int64)
        for row, (label, (kind, relation)) in enumerate(kept):
            number, shape = self.describe(label)
            sense = int(label[-2:]) if shape < _PLAIN else 0
            features[row] = (
                number,
                self.label_count + KINDS.index(kind) * len(RELATIONS) + RELATIONS.index(relation),
                self._first_sense + min(sense, _SENSE_COUNT - 1),
                self._first_usual + (label in self._usual),
            )
        return Choices([label for label, _ in kept], features)

    def choices(self, words: Sequence[Token]) -> list[Choices]:
        return [self._choices(tuple(found.items())) for found in self._finder.find(words)]
