"""The number format in which the networks run on this processor."""

from pathlib import Path
from typing import TypeVar

import torch
from safetensors.torch import load_file
from torch import nn

# Where the processor has bfloat16 instructions they are four times as fast; elsewhere, slower.
CPU_TYPE = torch.bfloat16 if torch.cpu.get_capabilities().get("avx512_bf16") else torch.float32

Network = TypeVar("Network", bound=nn.Module)


def load_network(network: Network, path: Path) -> Network:
    """`network` with the weights in `path`, ready to run."""
    network.load_state_dict({k: v.to(CPU_TYPE) for k, v in load_file(path).items()}, assign=True)
    return network.eval()
