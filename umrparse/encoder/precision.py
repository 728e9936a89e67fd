"""How the networks run on this processor."""

import os
from pathlib import Path
from typing import TypeVar

import torch
from safetensors.torch import load_file
from torch import nn

# torch and oneDNN each keep a kernel and its buffers for the last 1,024 shapes. Our shapes hardly
# ever recur, so that costs 700 MB and gains nothing. Both read these settings at first use.
os.environ.setdefault("ONEDNN_PRIMITIVE_CACHE_CAPACITY", "32")
os.environ.setdefault("LRU_CACHE_CAPACITY", "16")

# Where the processor has bfloat16 instructions they are four times as fast; elsewhere, slower.
CPU_TYPE = torch.bfloat16 if torch.cpu.get_capabilities().get("avx512_bf16") else torch.float32

Network = TypeVar("Network", bound=nn.Module)


def load_network(network: Network, path: Path) -> Network:
    """`network` with the weights in `path`, ready to run."""
    network.load_state_dict({k: v.to(CPU_TYPE) for k, v in load_file(path).items()}, assign=True)
    return network.eval()
