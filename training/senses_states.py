"""Encodes the sense model's texts. Only principal components are kept, to save memory."""

import logging
from bisect import bisect_left
from collections.abc import Mapping
from dataclasses import replace
from operator import attrgetter

import torch
from safetensors.torch import load_file, save_file
from torch import Tensor

from training.paths import WORK
from training.senses_texts import Texts
from umrparse.corpus.ledger import file_digest
from umrparse.encoder.encoder import ADAPTERS, STATE_WIDTH, Encoder
from umrparse.layers.contexts import target_states

COMPONENTS = 640
_CHUNK = 2048
_BASIS_SENTENCES = 800
# The lower half of a state mostly tells which word it is, which the lemma tells already.
_LOWER_WEIGHT = 0.5
logger = logging.getLogger(__name__)


def _basis(encoder: Encoder, texts: Texts) -> tuple[Tensor, Tensor]:
    """The mean state, and the map from centred states to half-whitened components."""
    sample = texts.sentences[:: len(texts.sentences) // _BASIS_SENTENCES]
    states = torch.cat(encoder.encode(sample)).float()
    scale = 1 / states.std(dim=0)
    scale[: STATE_WIDTH // 2] *= _LOWER_WEIGHT
    variances, axes = torch.linalg.eigh(torch.cov((states * scale).T))
    basis = scale[:, None] * axes[:, -COMPONENTS:] / variances[-COMPONENTS:] ** 0.25
    return states.mean(dim=0), basis


def _encode(encoder: Encoder, texts: Texts, mean: Tensor, basis: Tensor) -> list[Tensor]:
    parts = []
    for start in range(0, len(texts.sentences), _CHUNK):
        first, last = (
            bisect_left(texts.targets, bound, key=attrgetter("sentence"))
            for bound in (start, start + _CHUNK)
        )
        targets = [replace(t, sentence=t.sentence - start) for t in texts.targets[first:last]]
        states = target_states(encoder.encode(texts.sentences[start : start + _CHUNK]), targets)
        parts.append([((rows - mean) @ basis).bfloat16() for rows in states])
        logger.info("encoded up to sentence %d of %d", start + _CHUNK, len(texts.sentences))
    return [torch.cat(rows) for rows in zip(*parts, strict=True)]


def encoded(texts: Mapping[str, Texts]) -> dict[str, Tensor]:
    """`mean`, `basis`, and for each text `NAME.targets` and `NAME.sentences`. Cached on disk."""
    sizes = "-".join(str(len(text.targets)) for text in texts.values())
    path = WORK / "senses" / f"{file_digest(ADAPTERS)[:12].hex()}-{sizes}.safetensors"
    if not path.exists():
        encoder = Encoder()
        mean, basis = _basis(encoder, texts["semcor"])
        tensors = {"mean": mean, "basis": basis.contiguous()}
        for name, text in texts.items():
            rows = _encode(encoder, text, mean, basis)
            tensors[f"{name}.targets"], tensors[f"{name}.sentences"] = rows
        path.parent.mkdir(parents=True, exist_ok=True)
        save_file(tensors, path)
    return load_file(path)
