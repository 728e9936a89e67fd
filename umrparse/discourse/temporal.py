"""Links each event to the document's creation, to a time expression, and to another event."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from umrparse.discourse.mentions import Mentions
from umrparse.discourse.network import LinkNetwork, Scores, Shape
from umrparse.discourse.units import EVENT, TIME, Indices, Units, make_units, merge_candidates
from umrparse.document import DOCUMENT_TIME, Sentence
from umrparse.encoder.precision import load_network
from umrparse.links import Link, Position
from umrparse.shipped import WEIGHTS

TEMPORAL = WEIGHTS / "temporal.safetensors"
LABELS = ("before", "after", "overlap", "contained", "depends-on")
# A unit makes three choices. Each has an own option, its first, that stands for no link.
REFERENCES = (DOCUMENT_TIME, TIME, EVENT)
SHAPE = Shape(own=len(LABELS) + len(REFERENCES), pair=len(LABELS))
# How likely a link must be. An event gets its likeliest one in any case.
THRESHOLDS = {DOCUMENT_TIME: 0.4, TIME: 0.4, EVENT: 0.4}


class Proposal(NamedTuple):
    probability: float
    link: Link


def temporal_units(
    sentences: Sequence[Sentence], states: Sequence[Tensor], mentions: Sequence[Mentions]
) -> Units:
    chosen = [dict.fromkeys(m.times, TIME) | dict.fromkeys(m.events, EVENT) for m in mentions]
    return make_units(sentences, states, chosen)


def temporal_candidates(units: Units) -> Indices:
    """What is near, and the opening events and times, to which a story keeps returning."""
    opening = np.arange(4)[None, :]
    earlier = np.where(opening < np.arange(len(units))[:, None], opening, -1)
    return merge_candidates(units.nearby(20, 10), units.nearby(6, 3, units.kinds == TIME), earlier)


def reference_choices(scores: Scores, units: Units, candidates: Indices) -> dict[str, Scores]:
    """The log-probabilities of each of the three choices. The document's time is one candidate."""
    own, labels = scores.own.split([len(REFERENCES), len(LABELS)], dim=1)
    choices = {DOCUMENT_TIME: Scores(own, labels[:, None]).distribution(slice(1))}
    for index, kind in enumerate(REFERENCES[1:], 1):
        allowed = torch.from_numpy(units.kinds[candidates] == kind)
        choices[kind] = scores.distribution(slice(index, index + 1), allowed)
    return choices


class TemporalParser:
    def __init__(self) -> None:
        self._network = load_network(LinkNetwork(SHAPE), TEMPORAL)

    @torch.inference_mode()
    def propose(self, units: Units, convention: str = "umr") -> list[dict[str, Proposal]]:
        """For each unit, its likeliest link to each kind of reference."""
        if not len(units):
            return []
        ends, candidates = self._network.read_units(units, convention), temporal_candidates(units)
        proposals: list[dict[str, Proposal]] = [{} for _ in units.positions]
        everyone = np.arange(len(units))
        for rows, scores in self._network.score_in_chunks(units, ends, everyone, candidates):
            for kind, choice in reference_choices(scores, units, candidates[rows]).items():
                best, options = choice.pairs.flatten(1).max(1)
                for row, chance, option in zip(
                    rows.tolist(), best.exp().tolist(), options.tolist(), strict=True
                ):
                    column, label = divmod(option, len(LABELS))
                    first = (
                        kind if kind == DOCUMENT_TIME else units.positions[candidates[row, column]]
                    )
                    link = Link("temporal", first, LABELS[label], units.positions[row])
                    proposals[row][kind] = Proposal(chance, link)
        return proposals

    def parse(self, units: Units, placed: Mapping[Position, str]) -> list[Link]:
        """The links, surest first, so that anchoring drops the less sure of two that clash.

        `placed` has the time expressions known to lie `before` or `after` the document's creation.
        """
        kept: list[Proposal] = []
        for kind, proposals in zip(units.kinds.tolist(), self.propose(units), strict=True):
            likely = {k: p for k, p in proposals.items() if p.probability >= THRESHOLDS[k]}
            if not likely and kind == EVENT:
                likely = dict([max(proposals.items(), key=lambda entry: entry[1].probability)])
            kept += _with_known_times(likely, proposals[DOCUMENT_TIME].link.second, placed)
        return [link for _, link in sorted(kept, key=lambda proposal: -proposal.probability)]


def _with_known_times(
    likely: dict[str, Proposal], unit: Position | str, placed: Mapping[Position, str]
) -> Iterator[Proposal]:
    """What lies within tomorrow is in the future, whatever the network thinks of its tense."""
    within = likely.get(TIME)
    time = within.link.first if within and within.link.label == "contained" else unit
    anchored = DOCUMENT_TIME in likely and likely[DOCUMENT_TIME].link.label == "depends-on"
    if not isinstance(time, str) and time in placed and not anchored:
        likely = likely | {
            DOCUMENT_TIME: Proposal(1.0, Link("temporal", DOCUMENT_TIME, placed[time], unit))
        }
    yield from likely.values()
