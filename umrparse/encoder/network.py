"""RoBERTa's lower layers, run over packed sentences without padding."""

from collections.abc import Mapping, Sequence
from itertools import groupby

import torch
from torch import Tensor, nn
from torch.nn import functional

WIDTH = 768
HEADS = 12
LAYER_COUNT = 9
# The layers below this one have no adapters, so training caches their output.
FIRST_ADAPTED_LAYER = 3
_POSITION_OFFSET = 2
_CHECKPOINT_NAMES = {
    "attention_input": [f"attention.self.{part}" for part in ("query", "key", "value")],
    "attention_output": ["attention.output.dense"],
    "attention_norm": ["attention.output.LayerNorm"],
    "expand": ["intermediate.dense"],
    "contract": ["output.dense"],
    "output_norm": ["output.LayerNorm"],
}


class Layer(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.attention_input: nn.Module = nn.Linear(WIDTH, 3 * WIDTH)
        self.attention_output: nn.Module = nn.Linear(WIDTH, WIDTH)
        self.attention_norm = nn.LayerNorm(WIDTH)
        self.expand: nn.Module = nn.Linear(WIDTH, 4 * WIDTH)
        self.contract: nn.Module = nn.Linear(4 * WIDTH, WIDTH)
        self.output_norm = nn.LayerNorm(WIDTH)

    def forward(self, states: Tensor, lengths: Sequence[int]) -> Tensor:
        """Neighbouring sentences of one length attend in one call, so sort them by length."""
        runs = [(length, len(list(run))) for length, run in groupby(lengths)]
        blocks = self.attention_input(states).split([length * count for length, count in runs])
        attended = []
        for block, (length, count) in zip(blocks, runs, strict=True):
            query, key, value = block.view(count, length, 3, HEADS, -1).permute(2, 0, 3, 1, 4)
            # On sentences this short, the fused kernel is the slower one.
            mixed = (query @ key.mT * query.shape[-1] ** -0.5).softmax(-1) @ value
            attended.append(mixed.transpose(1, 2).reshape(-1, WIDTH))
        states = self.attention_norm(states + self.attention_output(torch.cat(attended)))
        output: Tensor = self.output_norm(
            states + self.contract(functional.gelu(self.expand(states)))
        )
        return output


class Roberta(nn.Module):
    def __init__(self, checkpoint: Mapping[str, Tensor]) -> None:
        """Take the weights from a Hugging Face `roberta-base` checkpoint."""
        super().__init__()
        self.pieces = checkpoint["roberta.embeddings.word_embeddings.weight"]
        self.positions = (
            checkpoint["roberta.embeddings.position_embeddings.weight"][_POSITION_OFFSET:]
            + checkpoint["roberta.embeddings.token_type_embeddings.weight"]
        )
        with torch.device("meta"):
            self.norm = nn.LayerNorm(WIDTH)
            self.layers = nn.ModuleList(Layer() for _ in range(LAYER_COUNT))
        weights = {}
        for kind in ("weight", "bias"):
            weights[f"norm.{kind}"] = checkpoint[f"roberta.embeddings.LayerNorm.{kind}"]
            for layer in range(LAYER_COUNT):
                for name, parts in _CHECKPOINT_NAMES.items():
                    weights[f"layers.{layer}.{name}.{kind}"] = torch.cat(
                        [checkpoint[f"roberta.encoder.layer.{layer}.{p}.{kind}"] for p in parts]
                    )
        self.load_state_dict(weights, assign=True)
        self.requires_grad_(False)

    def lower(self, pieces: Tensor, lengths: Sequence[int]) -> Tensor:
        positions = torch.cat([self.positions[:length] for length in lengths])
        states: Tensor = self.norm((self.pieces[pieces] + positions).to(self.norm.weight))
        for layer in self.layers[:FIRST_ADAPTED_LAYER]:
            states = layer(states, lengths)
        return states

    def upper(self, states: Tensor, lengths: Sequence[int]) -> Tensor:
        for layer in self.layers[FIRST_ADAPTED_LAYER:]:
            states = layer(states, lengths)
        return states

    def merge_adapters(self, adapters: Mapping[str, Tensor]) -> None:
        """Add each low-rank update, `.up` times `.down`, to its layer's weights."""
        for name, module in self.named_modules():
            if isinstance(module, nn.Linear) and f"{name}.up" in adapters:
                module.weight.addmm_(
                    adapters[f"{name}.up"].float(), adapters[f"{name}.down"].float()
                )
