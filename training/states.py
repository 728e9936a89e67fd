"""Encoder states of training text, cached on disk for each set of adapters."""

import hashlib
import json
from collections.abc import Sequence
from functools import cache

import torch
from safetensors.torch import load_file, save_file
from torch import Tensor

from training.paths import WORK
from umrparse.encoder.encoder import ADAPTERS, Encoder


@cache
def _encoder() -> tuple[Encoder, str]:
    return Encoder(), hashlib.sha256(ADAPTERS.read_bytes()).hexdigest()[:12]


def document_states(sentences: Sequence[Sequence[str]]) -> list[Tensor]:
    """`Encoder.encode` for the words of one document."""
    encoder, adapters = _encoder()
    digest = hashlib.sha256(json.dumps(sentences).encode()).hexdigest()[:24]
    path = WORK / "states" / adapters / f"{digest}.safetensors"
    if not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        save_file({"states": torch.cat(encoder.encode(sentences))}, path)
    return list(load_file(path)["states"].split([len(words) for words in sentences]))
