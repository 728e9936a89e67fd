"""Word-level coreference of entities and events, and subsets."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

import numpy as np
import torch
from torch import Tensor

from umrparse.discourse.mentions import Mentions
from umrparse.discourse.network import LinkNetwork, Shape
from umrparse.discourse.units import (
    ENTITY,
    EVENT,
    FIRST,
    LAST,
    LEMMA,
    PHRASE,
    Indices,
    Units,
    make_units,
    merge_candidates,
)
from umrparse.document import Sentence
from umrparse.encoder.precision import load_network
from umrparse.links import Link
from umrparse.shipped import WEIGHTS

COREFERENCE = WEIGHTS / "coreference.safetensors"
SAME, SUBSET = range(2)
SHAPE = Shape(own=1, pair=2)
# How likely it must be that a word joins a chain, or names part of what a chain names.
THRESHOLDS = {SAME: 0.4, SUBSET: 0.4}
_RIVALS = 8


def coreference_units(
    sentences: Sequence[Sentence], states: Sequence[Tensor], mentions: Sequence[Mentions]
) -> Units:
    chosen = [dict.fromkeys(m.events, EVENT) | dict.fromkeys(m.entities, ENTITY) for m in mentions]
    return make_units(sentences, states, chosen)


def coreference_candidates(units: Units) -> Indices:
    """Nearby words, and like-named ones at any distance, so a chain can span the document."""
    alike = (units.earlier_with_same(key, 3) for key in (LEMMA, PHRASE, FIRST, LAST))
    entities = units.nearby(48, 0, units.kinds == ENTITY)
    return merge_candidates(entities, units.nearby(12, 0, units.kinds == EVENT), *alike)


class CoreferenceParser:
    def __init__(self) -> None:
        self._network = load_network(LinkNetwork(SHAPE), COREFERENCE)

    @torch.inference_mode()
    def _antecedents(
        self, units: Units, convention: str
    ) -> Iterator[tuple[int, list[tuple[int, int, float]]]]:
        """Each unit with its likeliest antecedents, their relations and their probabilities."""
        ends, candidates = (
            self._network.read_units(units, convention),
            coreference_candidates(units),
        )
        everyone = np.arange(len(units))
        for rows, scores in self._network.score_in_chunks(units, ends, everyone, candidates):
            best, options = scores.distribution().pairs.flatten(1).exp().topk(_RIVALS)
            columns, relations = np.divmod(options.numpy(), SHAPE.pair)
            others = np.take_along_axis(candidates[rows], columns, axis=1)
            for row, *rivals in zip(
                rows.tolist(), others.tolist(), relations.tolist(), best.tolist(), strict=True
            ):
                yield row, [rival for rival in zip(*rivals, strict=True) if rival[2] > 0.01]

    def resolve(
        self, units: Units, convention: str = "umr"
    ) -> tuple[list[list[int]], list[tuple[int, int]]]:
        """The chains of two or more units, and the (set, subset) pairs."""
        chains: list[list[int]] = []
        chain_of: list[int] = []
        subsets = []
        for unit, rivals in self._antecedents(units, convention) if len(units) else ():
            # Mentions of one chain share the probability, so it is the chains that compete.
            support: dict[tuple[int, int], float] = defaultdict(float)
            for other, relation, probability in rivals:
                support[chain_of[other], relation] += probability
            chain, relation = max(support, key=support.__getitem__, default=(0, SAME))
            accepted = support[chain, relation] >= THRESHOLDS[relation]
            if accepted and relation == SUBSET:
                subsets.append((chains[chain][-1], unit))
            if not accepted or relation == SUBSET:
                chain = len(chains)
                chains.append([])
            chain_of.append(chain)
            chains[chain].append(unit)
        return [chain for chain in chains if len(chain) > 1], subsets

    def parse(self, units: Units) -> list[Link]:
        """Each mention links to the one before it."""
        chains, subsets = self.resolve(units)
        at = units.positions
        links = [Link("coref", at[whole], "subset-of", at[part]) for whole, part in subsets]
        for chain in chains:
            label = "same-event" if EVENT in units.kinds[chain] else "same-entity"
            links += [
                Link("coref", at[a], label, at[b]) for a, b in zip(chain, chain[1:], strict=False)
            ]
        return links
