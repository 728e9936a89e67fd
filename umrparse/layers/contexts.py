"""What the sense model reads of the encoder's states."""

from collections.abc import Sequence
from itertools import accumulate

import torch
from torch import Tensor
from torch.nn import functional

from umrparse.layers.inventory import Target


def target_states(states: Sequence[Tensor], targets: Sequence[Target]) -> tuple[Tensor, Tensor]:
    """The mean state of each target's words, and that of each sentence."""
    starts = list(accumulate(map(len, states), initial=0))
    words = [starts[target.sentence] + word for target in targets for word in target.words]
    bags = list(accumulate((len(target.words) for target in targets), initial=0))
    packed = torch.cat(list(states)).float()
    return _means(packed, words, bags), _means(packed, range(len(packed)), starts)


def _means(rows: Tensor, indices: Sequence[int], bounds: Sequence[int]) -> Tensor:
    chosen, offsets = (torch.tensor(part, dtype=torch.long) for part in (indices, bounds))
    return functional.embedding_bag(chosen, rows, offsets, mode="mean", include_last_offset=True)
