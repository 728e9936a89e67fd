"""Tags each word with the aspect of its event, if it names one, and with whether it is human."""

from collections.abc import Sequence
from dataclasses import dataclass

import torch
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
    """Probabilities for the words of one sentence."""

    aspects: dict[int, dict[str, float]]
    human: list[float]


class EventTagger:
    def __init__(self) -> None:
        self._network = load_network(tagger_network(), TAGGER)

    @torch.inference_mode()
    def tag(self, states: Sequence[Tensor]) -> list[WordTags]:
        scores = self._network(torch.cat(list(states)).to(CPU_TYPE)).float()
        lengths = [len(sentence) for sentence in states]
        aspects, human = scores[:, :-1].softmax(-1), scores[:, -1].sigmoid()
        return [
            WordTags(
                {
                    word: dict(zip(ASPECTS, row, strict=True))
                    for word, row in enumerate(rows.tolist())
                },
                humans.tolist(),
            )
            for rows, humans in zip(aspects.split(lengths), human.split(lengths), strict=True)
        ]
