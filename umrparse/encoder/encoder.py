"""Gives each word of a sentence its vector."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import torch
from safetensors.torch import load_file
from torch import Tensor
from torch.nn import functional

from umrparse.encoder import quantised
from umrparse.encoder.checkpoint import TOKENIZER_FILE, WEIGHTS_FILE, encoder_folder
from umrparse.encoder.network import WIDTH, Roberta
from umrparse.encoder.pieces import PieceTokenizer, Window
from umrparse.encoder.precision import CPU_TYPE
from umrparse.errors import ModelError
from umrparse.shipped import WEIGHTS

STATE_WIDTH = 2 * WIDTH
ADAPTERS = WEIGHTS / "encoder-adapters.safetensors"
INPUT_SIZES = WEIGHTS / "encoder-input-sizes.safetensors"
# Small enough for a layer's activations to stay in the processor's cache.
_BATCH_PIECES = 384


def pool_words(states: Tensor, windows: Sequence[Window]) -> Tensor:
    """The mean of each word's pieces, for packed windows."""
    pieces: list[int] = []
    offsets: list[int] = []
    start = 0
    for window in windows:
        offset = len(pieces)
        for size in window.sizes:
            offsets.append(offset)
            offset += size
        pieces.extend(range(start + 1, start + len(window.ids) - 1))
        start += len(window.ids)
    indices, bags = (torch.tensor(part, device=states.device) for part in (pieces, offsets))
    return functional.embedding_bag(indices, states.float(), bags, mode="mean")


def pad_words(words: Tensor, lengths: Sequence[int]) -> tuple[Tensor, Tensor]:
    """Packed rows as a padded batch, with the mask of the real ones."""
    mask = torch.arange(max(lengths)) < torch.tensor(lengths)[:, None]
    return words.new_zeros(*mask.shape, words.shape[1]).index_put((mask,), words), mask


def length_batches(lengths: Sequence[int], budget: int) -> Iterator[list[int]]:
    """Indices by ascending length, in batches of about `budget` in summed length."""
    batch: list[int] = []
    size = 0
    for index in sorted(range(len(lengths)), key=lengths.__getitem__):
        batch.append(index)
        size += lengths[index]
        if size >= budget:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


class Encoder:
    """`roberta-base` with our adapters. It reads each sentence on its own."""

    def __init__(
        self, folder: Path | None = None, adapters: Path | None = ADAPTERS, device: str = "cpu"
    ) -> None:
        folder = folder or encoder_folder()
        try:
            self.network = Roberta(load_file(folder / WEIGHTS_FILE))
            self.tokenizer = PieceTokenizer(folder / TOKENIZER_FILE)
        except Exception as error:  # tokenizers raises bare Exceptions.
            raise ModelError(f"{folder}: not a roberta-base checkpoint ({error})") from error
        if adapters:
            self.network.merge_adapters(load_file(adapters))
            if device == "cpu" and quantised.AVAILABLE:
                quantised.quantise(self.network, load_file(INPUT_SIZES))
        try:
            self.network.to(device, CPU_TYPE if device == "cpu" else torch.float32)
        except (RuntimeError, AssertionError) as error:  # torch asserts that it has CUDA.
            raise ModelError(f"cannot use the device {device!r}: {error}".split("\n")[0]) from error

    @torch.no_grad()
    def encode(self, sentences: Sequence[Sequence[str]]) -> list[Tensor]:
        """One bfloat16 matrix of words by `STATE_WIDTH` for each sentence, on the CPU.

        A row is the output of the unadapted lower layers, followed by that of the top layer.
        """
        by_sentence = [self.tokenizer.windows(words) for words in sentences]
        windows = [window for group in by_sentence for window in group]
        encoded: dict[int, Tensor] = {}
        for indices in length_batches([len(window.ids) for window in windows], _BATCH_PIECES):
            batch = [windows[index] for index in indices]
            lengths = [len(window.ids) for window in batch]
            lower = self.network.lower(torch.tensor([i for w in batch for i in w.ids]), lengths)
            states = torch.cat([lower, self.network.upper(lower, lengths)], dim=1)
            words = (
                pool_words(states, batch)
                .to("cpu", torch.bfloat16)
                .split([len(w.sizes) for w in batch])
            )
            encoded.update(zip(indices, words, strict=True))
        in_order = (encoded[index] for index in range(len(windows)))
        return [torch.cat([next(in_order) for _ in group]) for group in by_sentence]
