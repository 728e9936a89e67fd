"""Precision, recall and F1, as counts that can be added up."""

from dataclasses import dataclass
from typing import Self


def _share(part: float, whole: float) -> float:
    return part / whole if whole else 0.0


def _f_score(precision: float, recall: float) -> float:
    return _share(2 * precision * recall, precision + recall)


@dataclass(frozen=True, slots=True)
class Counts:
    """How many triples matched, of how many on each side. `sum(parts, Counts())` pools them.

    Scores run from 0 to 1, and are 0 where there is nothing to score.
    """

    matched: int = 0
    predicted: int = 0
    gold: int = 0

    def __add__(self, other: Self) -> Self:
        return type(self)(
            self.matched + other.matched, self.predicted + other.predicted, self.gold + other.gold
        )

    @property
    def precision(self) -> float:
        return _share(self.matched, self.predicted)

    @property
    def recall(self) -> float:
        return _share(self.matched, self.gold)

    @property
    def f1(self) -> float:
        return _f_score(self.precision, self.recall)


@dataclass(frozen=True, slots=True)
class Credit:
    """Like `Counts`, for metrics under which the two sides earn different, partial credit."""

    predicted_earned: float = 0.0
    predicted: float = 0.0
    gold_earned: float = 0.0
    gold: float = 0.0

    @classmethod
    def of(cls, counts: Counts) -> Self:
        return cls(counts.matched, counts.predicted, counts.matched, counts.gold)

    def __add__(self, other: Self) -> Self:
        return type(self)(
            self.predicted_earned + other.predicted_earned,
            self.predicted + other.predicted,
            self.gold_earned + other.gold_earned,
            self.gold + other.gold,
        )

    @property
    def empty(self) -> bool:
        return not (self.predicted or self.gold)

    @property
    def precision(self) -> float:
        return _share(self.predicted_earned, self.predicted)

    @property
    def recall(self) -> float:
        return _share(self.gold_earned, self.gold)

    @property
    def f1(self) -> float:
        return _f_score(self.precision, self.recall)
