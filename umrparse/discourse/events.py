"""Tags each word with the aspect of its event, if it names one, and with whether it is human."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn

from umrparse.encoder.encoder import STATE_WIDTH
from umrparse.encoder.precision import CPU_TYPE, load_network
from umrparse.shipped import WEIGHTS

TAGGER = WEIGHTS / "events.safetensors"
ASPECTS = ("none", "performance", "endeavor", "activity", "state", "habitual", "process")
_WIDTH = 256


def tagger_network() -> nn.Sequential:
    """The last output is for being human; the others are for `ASPECTS`."""
    return nn.Sequential(
        nn.Dropout(0.3),
        nn.Linear(STATE_WIDTH, _WIDTH),
        nn.GELU(),
        nn.Dropout(0.3),
        nn.Linear(_WIDTH, len(ASPECTS) + 1),
    )


@dataclass(frozen=True, slots=True)
class WordTags:
    """The probabilities of each word of a sentence: by `ASPECTS`, and then of being human."""

    scores: NDArray[np.float32]

    @property
    def aspects(self) -> dict[int, dict[str, float]]:
        rows = enumerate(self.scores[:, :-1].tolist())
        return {word: dict(zip(ASPECTS, row, strict=True)) for word, row in rows}

    @property
    def events(self) -> set[int]:
        return set(np.flatnonzero(self.scores[:, 0] < 0.5).tolist())

    @property
    def human(self) -> list[float]:
        probabilities: list[float] = self.scores[:, -1].tolist()
        return probabilities


class EventTagger:
    def __init__(self) -> None:
        self._network = load_network(tagger_network(), TAGGER)

    @torch.inference_mode()
    def tag(self, states: Sequence[Tensor]) -> list[WordTags]:
        scores = self._network(torch.cat(list(states)).to(CPU_TYPE)).float()
        scores = torch.cat([scores[:, :-1].softmax(-1), scores[:, -1:].sigmoid()], dim=1)
        return [WordTags(own.numpy()) for own in scores.split([len(words) for words in states])]
