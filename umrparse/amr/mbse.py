"""Maximum Bayes Smatch (Lee et al. 2022): of several parses, keep the one the others back most."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import combinations
from statistics import fmean

from umrparse.graph import Graph
from umrparse.scoring.smatch import QUICK, smatch_counts

# Each parser's Smatch against each other one.
Agreement = dict[str, dict[str, float]]


def agreement(candidates: Mapping[str, Graph]) -> Agreement:
    scores: Agreement = {name: {} for name in candidates}
    for one, other in combinations(candidates, 2):
        counts = smatch_counts(candidates[one], candidates[other], QUICK)
        scores[one][other] = scores[other][one] = counts.f1
    return scores


def average_smatch(scores: Agreement) -> str:
    """The parse with the highest mean score. Ties go to the earliest."""
    return max(scores, key=lambda name: sum(scores[name].values()))


def greedy_select(scores: Agreement) -> str:
    """Of the two parses that agree most, the one that agrees more with a third."""
    if len(scores) < 3:
        return next(iter(scores))
    pair = max(combinations(scores, 2), key=lambda names: scores[names[0]][names[1]])
    return max(
        pair, key=lambda name: max(s for other, s in scores[name].items() if other not in pair)
    )


@dataclass(frozen=True, slots=True)
class Selection:
    """`confidence` is the chosen parse's mean Smatch against the others, if there are any."""

    name: str
    confidence: float | None


def select(candidates: Mapping[str, Graph]) -> Selection:
    scores = agreement(candidates)
    name = average_smatch(scores)
    return Selection(name, round(fmean(scores[name].values()), 3) if scores[name] else None)
