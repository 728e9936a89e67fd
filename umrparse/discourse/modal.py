"""Who presents each event, and how certainly. The links form a tree under the author."""

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor

from umrparse.discourse.mentions import Mentions
from umrparse.discourse.network import LinkNetwork, Shape
from umrparse.discourse.units import ENTITY, EVENT, Indices, Units, make_units
from umrparse.document import AUTHOR, NULL_CONCEIVER, Sentence
from umrparse.encoder.precision import load_network
from umrparse.links import Link
from umrparse.shipped import WEIGHTS

MODAL = WEIGHTS / "modal.safetensors"
STRENGTHS = tuple(
    f"{degree}-{polarity}"
    for polarity in ("affirmative", "negative")
    for degree in ("full", "partial", "neutral")
)
KEYWORD_SOURCES = (AUTHOR, NULL_CONCEIVER)
SHAPE = Shape(own=len(KEYWORD_SOURCES) * len(STRENGTHS), pair=len(STRENGTHS))


def modal_units(
    sentences: Sequence[Sentence], states: Sequence[Tensor], mentions: Sequence[Mentions]
) -> Units:
    chosen = [dict.fromkeys(m.entities, ENTITY) | dict.fromkeys(m.events, EVENT) for m in mentions]
    return make_units(sentences, states, chosen)


def modal_candidates(units: Units) -> Indices:
    return units.nearby(before=40, after=24)


class ModalParser:
    def __init__(self) -> None:
        self._network = load_network(LinkNetwork(SHAPE), MODAL)

    @torch.inference_mode()
    def parse(self, units: Units) -> list[Link]:
        """A link for every event, then one for each conceiver that those name, and so on."""
        if not len(units):
            return []
        ends, candidates = self._network.read_units(units), modal_candidates(units)
        sources: dict[int, int | str] = {}
        links = []
        rows = np.flatnonzero(units.kinds == EVENT)
        while len(rows):
            for chunk, scores in self._network.score_in_chunks(units, ends, rows, candidates):
                options = torch.cat(
                    [scores.own.unflatten(1, (-1, len(STRENGTHS))), scores.pairs], 1
                )
                best, strengths = (
                    options.logsumexp(-1).argmax(-1).tolist(),
                    options.argmax(-1).tolist(),
                )
                for row, option, strength in zip(chunk.tolist(), best, strengths, strict=True):
                    source: int | str = (*KEYWORD_SOURCES, *candidates[row].tolist())[option]
                    if _leads_to(source, row, sources):
                        source, option = AUTHOR, 0
                    sources[row] = source
                    first = source if isinstance(source, str) else units.positions[source]
                    links.append(
                        Link("modal", first, STRENGTHS[strength[option]], units.positions[row])
                    )
            conceivers = {source for source in sources.values() if isinstance(source, int)}
            rows = np.array(sorted(conceivers - sources.keys()), dtype=np.int64)
        return links


def _leads_to(source: int | str, unit: int, sources: dict[int, int | str]) -> bool:
    while isinstance(source, int) and source != unit:
        source = sources.get(source, AUTHOR)
    return source == unit
