"""Measure the encoder's activations for 8-bit inference: `python -m training.amr.calibration`."""

from collections import defaultdict
from functools import partial

import torch
from safetensors.torch import load_file, save_file
from torch import Tensor, nn

from training.readers.treebanks import gum_documents, sentence_rows
from umrparse.encoder.encoder import ADAPTERS, INPUT_SIZES, Encoder

_SENTENCES_A_DOCUMENT = slice(3, 6)
_SMALLEST = 0.02


def main() -> None:
    encoder = Encoder(adapters=None)
    encoder.network.float().merge_adapters(load_file(ADAPTERS))
    squares: dict[str, list[Tensor]] = defaultdict(list)

    def record(name: str, module: nn.Module, inputs: tuple[Tensor, ...]) -> None:
        squares[name].append(inputs[0].square().mean(0))

    for name, module in encoder.network.named_modules():
        if isinstance(module, nn.Linear):
            module.register_forward_pre_hook(partial(record, name))
    documents = map(sentence_rows, gum_documents("train").values())
    encoder.encode(
        [[row[1] for row in rows] for own in documents for rows in own[_SENTENCES_A_DOCUMENT]]
    )
    sizes = {
        name: torch.stack(own).mean(0).sqrt().clamp(_SMALLEST) for name, own in squares.items()
    }
    save_file(sizes, INPUT_SIZES)


if __name__ == "__main__":
    main()
