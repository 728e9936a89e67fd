"""The training loop that the small heads share."""

import random
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TypeVar

import click
import torch
from safetensors.torch import save_file
from torch import Tensor, nn

from training.dropout import use_pooled_dropout

Example = TypeVar("Example")


def fit(
    network: nn.Module,
    loss_of: Callable[[Example], Tensor],
    epochs: Sequence[Sequence[Example]],
    path: Path,
    batch_size: int = 2,
    rate: float = 1.5e-3,
) -> None:
    """Train on each list of examples in turn, at a rate that falls to nothing, and save."""
    random.seed(0)
    use_pooled_dropout(network)
    optimiser = torch.optim.AdamW(network.parameters(), rate, weight_decay=0.1, fused=True)
    steps = sum(-(-len(epoch) // batch_size) for epoch in epochs)
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimiser, lambda step: min((step + 1) / 50, 1 - step / steps)
    )
    for number, epoch in enumerate(epochs, 1):
        shuffled, total = random.sample(list(epoch), len(epoch)), 0.0
        for start in range(0, len(shuffled), batch_size):
            with torch.autocast("cpu", torch.bfloat16):
                loss = torch.stack([loss_of(e) for e in shuffled[start : start + batch_size]]).sum()
            optimiser.zero_grad()
            torch.autograd.backward(loss / 100)
            nn.utils.clip_grad_norm_(network.parameters(), 1.0, foreach=True)
            optimiser.step()
            schedule.step()
            total += loss.item()
        click.echo(f"{path.stem}, epoch {number}: loss {total / len(epoch):.2f}", err=True)
    save_file({name: value.half() for name, value in network.state_dict().items()}, path)
