"""What the pipeline's speed is measured against, in words a second."""

import time
from collections.abc import Sequence
from typing import Any

import torch
from transformers import AutoTokenizer, BartForConditionalGeneration

from umrparse.encoder.encoder import Encoder

_BART = "facebook/bart-base"
_BART_REVISION = "aadd2ab0ae0c8268c7c9693540e9904811f36177"
_BATCH = 32
_BATCHES = 3
_TOKENS_A_WORD = 3


def encoder_rate(sentences: Sequence[str]) -> float:
    encoder, words = Encoder(), [sentence.split() for sentence in sentences]
    encoder.encode(words[:_BATCH])
    start = time.perf_counter()
    encoder.encode(words)
    return sum(map(len, words)) / (time.perf_counter() - start)


@torch.inference_mode()
def bart_rate(sentences: Sequence[str]) -> float:
    """The cost of the fastest sequence-to-sequence AMR parser: BART-base, greedy, in batches.

    Batches are of like length, and each decodes for its mean length, which flatters it.
    """
    tokenizer = AutoTokenizer.from_pretrained(_BART, revision=_BART_REVISION)
    model: Any = BartForConditionalGeneration.from_pretrained(_BART, revision=_BART_REVISION)
    ordered = sorted(sentences[: _BATCH * _BATCHES], key=lambda sentence: len(sentence.split()))
    words, seconds = 0, 0.0
    for first in range(0, len(ordered), _BATCH):
        batch = ordered[first : first + _BATCH]
        size = sum(len(sentence.split()) for sentence in batch)
        steps = _TOKENS_A_WORD * size // len(batch)
        start = time.perf_counter()
        model.generate(
            **tokenizer(batch, padding=True, return_tensors="pt"),
            num_beams=1,
            min_new_tokens=steps,
            max_new_tokens=steps,
            no_repeat_ngram_size=0,
        )
        words, seconds = words + size, seconds + time.perf_counter() - start
    return words / seconds
