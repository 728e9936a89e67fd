"""Ways to let the words, or the nodes, of a padded batch see each other."""

from typing import Literal

import torch
from torch import Tensor, nn
from torch.nn import functional

ContextKind = Literal["lstm", "attention", "convolution"]
DROPOUT = 0.2
_BUCKET_EDGES = torch.tensor([-24, -15, -10, -7, -5, -4, -3, -2, -1, 0, 1, 2, 3, 4, 6, 9, 14, 23])
DISTANCE_BUCKETS = len(_BUCKET_EDGES) + 1
_HEADS = 8


def distance_buckets(positions: Tensor) -> Tensor:
    """The signed distance between every two positions of each row, coarser as it grows."""
    return torch.bucketize(positions[:, None, :] - positions[:, :, None], _BUCKET_EDGES)


class BiLstm(nn.Module):
    """Reverses each row within its length, since packed sequences are slow on a CPU."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.rightward = nn.LSTM(width, width // 2, batch_first=True)
        self.leftward = nn.LSTM(width, width // 2, batch_first=True)
        self.dropout = nn.Dropout(DROPOUT)
        self.norm = nn.LayerNorm(width)

    def forward(self, states: Tensor, mask: Tensor, distances: Tensor | None) -> Tensor:
        rows = torch.arange(len(mask))[:, None]
        mirror = (mask.sum(1, keepdim=True) - 1 - torch.arange(mask.shape[1])) % mask.shape[1]
        leftward = self.leftward(states[rows, mirror])[0][rows, mirror]
        read = torch.cat([self.rightward(states)[0], leftward], dim=-1)
        mixed: Tensor = self.norm(states + 2 * self.dropout(read))
        return mixed


class Attention(nn.Module):
    """A transformer layer whose attention is biased by the distance in words."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.project = nn.Linear(width, 3 * width)
        self.bias = nn.Embedding(DISTANCE_BUCKETS, _HEADS)
        self.output = nn.Sequential(nn.Linear(width, width), nn.Dropout(DROPOUT))
        self.feed = nn.Sequential(
            nn.Linear(width, 2 * width), nn.ReLU(), nn.Linear(2 * width, width), nn.Dropout(DROPOUT)
        )
        self.attention_norm = nn.LayerNorm(width)
        self.norm = nn.LayerNorm(width)

    def forward(self, states: Tensor, mask: Tensor, distances: Tensor) -> Tensor:
        query, key, value = (
            self.project(states).unflatten(-1, (3, _HEADS, -1)).permute(2, 0, 3, 1, 4)
        )
        bias = self.bias(distances).permute(0, 3, 1, 2).masked_fill(~mask[:, None, None], -1e4)
        attended = functional.scaled_dot_product_attention(query, key, value, bias.to(query))
        states = self.attention_norm(states + self.output(attended.transpose(1, 2).flatten(2)))
        mixed: Tensor = self.norm(states + self.feed(states))
        return mixed


class Convolution(nn.Module):
    """A gated window of three."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.window = nn.Sequential(nn.Linear(3 * width, 2 * width), nn.GLU(), nn.Dropout(DROPOUT))
        self.norm = nn.LayerNorm(width)

    def forward(self, states: Tensor, mask: Tensor, distances: Tensor | None) -> Tensor:
        padded = functional.pad(states * mask[..., None], (0, 0, 1, 1))
        windows = torch.cat([padded[:, :-2], states, padded[:, 2:]], dim=-1)
        mixed: Tensor = self.norm(states + self.window(windows))
        return mixed


CONTEXTS: dict[ContextKind, type[BiLstm | Attention | Convolution]] = {
    "lstm": BiLstm,
    "attention": Attention,
    "convolution": Convolution,
}
