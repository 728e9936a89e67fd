"""Precision, recall and F1, as counts that can be added up."""

from dataclasses import dataclass
from typing import Self


def f_score(precision: float, recall: float) -> float:
    return 2 * precision * recall / (precision + recall) if precision + recall else 0.0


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
        return self.matched / self.predicted if self.predicted else 0.0

    @property
    def recall(self) -> float:
        return self.matched / self.gold if self.gold else 0.0

    @property
    def f1(self) -> float:
        return f_score(self.precision, self.recall)
