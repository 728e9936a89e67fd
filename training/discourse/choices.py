"""A parser's problem on one document: its units, their candidates and the right choices."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor

from training.discourse.corpora import Annotated
from umrparse.amr.network import IMPOSSIBLE
from umrparse.discourse.mentions import Mentions
from umrparse.discourse.network import LinkNetwork, Scores, Shape
from umrparse.discourse.units import Indices, Units
from umrparse.document import Sentence
from umrparse.links import Position

UnitMaker = Callable[[Sequence[Sentence], Sequence[Tensor], Sequence[Mentions]], Units]


@dataclass(frozen=True, slots=True)
class Problem:
    """`own` and `pairs` flag the right choices, and are laid out as the network's scores are."""

    convention: str
    units: Units
    candidates: Indices
    index: dict[Position | str, int]
    own: Tensor
    pairs: Tensor

    def mark_pair(self, unit: int, others: Sequence[int], label: int) -> None:
        self.pairs[unit, torch.from_numpy(np.isin(self.candidates[unit], others)), label] = True

    def scores(self, network: LinkNetwork, rows: Indices) -> Scores:
        ends = network.read_units(self.units, self.convention)
        return network.score(self.units, ends, rows, self.candidates[rows])


def blank_problem(
    document: Annotated, make: UnitMaker, candidates_of: Callable[[Units], Indices], shape: Shape
) -> Problem:
    units = make(document.sentences, document.states, document.mentions)
    candidates = candidates_of(units)
    return Problem(
        document.convention,
        units,
        candidates,
        {position: index for index, position in enumerate(units.positions)},
        torch.zeros(len(units), shape.own, dtype=torch.bool),
        torch.zeros(*candidates.shape, shape.pair, dtype=torch.bool),
    )


def choice_loss(choice: Scores, own: Tensor, pairs: Tensor) -> Tensor:
    """Minus the log-probability of all right choices together, where any is flagged."""
    right = torch.cat([own, pairs.flatten(1)], dim=1)
    options = torch.cat([choice.own, choice.pairs.flatten(1)], dim=1)
    right &= options > IMPOSSIBLE / 2
    return -options.masked_fill(~right, IMPOSSIBLE).logsumexp(1)[right.any(1)].sum()
