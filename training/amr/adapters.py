"""Low-rank adapters on the encoder's upper layers."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from umrparse.encoder.network import FIRST_ADAPTED_LAYER, Roberta

RANK = 48
_DROPOUT = 0.1
_ENDS_A_BLOCK = {
    "attention_input": False,
    "attention_output": True,
    "expand": False,
    "contract": True,
}


class Adapted(nn.Module):
    def __init__(self, base: nn.Linear, dropout: bool) -> None:
        super().__init__()
        self._weight, self._bias = base.weight.detach(), base.bias.detach()
        self.down = nn.Parameter(torch.randn(RANK, base.in_features) / base.in_features**0.5)
        self.up = nn.Parameter(torch.zeros(base.out_features, RANK))
        self.dropout = nn.Dropout(_DROPOUT) if dropout else nn.Identity()

    def forward(self, states: Tensor) -> Tensor:
        output = functional.linear(states, self._weight, self._bias)
        output.addmm_(functional.linear(states, self.down), self.up.to(output).T)
        dropped: Tensor = self.dropout(output)
        return dropped


def add_adapters(network: Roberta) -> None:
    for layer in network.layers[FIRST_ADAPTED_LAYER:]:
        for name, dropout in _ENDS_A_BLOCK.items():
            setattr(layer, name, Adapted(getattr(layer, name), dropout))


def adapter_weights(network: Roberta) -> dict[str, Tensor]:
    return {name: p.detach().half() for name, p in network.named_parameters() if p.requires_grad}
