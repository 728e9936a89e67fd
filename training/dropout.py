"""Dropout that is cheap on a CPU, where drawing a mask costs more than the layer it follows."""

import random
from functools import cache

import torch
from torch import Tensor, nn

_POOL_SIZE = 2**23


@cache
def _mask_pool(rate: float) -> Tensor:
    return ((torch.rand(_POOL_SIZE) >= rate) / (1 - rate)).bfloat16()


class PooledDropout(nn.Module):
    """Takes its mask from a random place in one long, fixed mask."""

    def __init__(self, rate: float) -> None:
        super().__init__()
        self.rate = rate

    def forward(self, states: Tensor) -> Tensor:
        if not self.training:
            return states
        start = random.randrange(_POOL_SIZE - states.numel())
        return states * _mask_pool(self.rate)[start : start + states.numel()].view(states.shape)


def use_pooled_dropout(model: nn.Module) -> None:
    for module in list(model.modules()):
        for name, child in module.named_children():
            if isinstance(child, nn.Dropout):
                setattr(module, name, PooledDropout(child.p))
