"""The network behind each document-level parser: it scores units, and pairs of units."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn

from umrparse.amr.context import BiLstm
from umrparse.amr.network import IMPOSSIBLE
from umrparse.discourse.units import (
    FEATURE_BUCKETS,
    NO_UNIT,
    PAIR_FEATURES,
    WORD_FEATURES,
    Indices,
    Units,
)
from umrparse.encoder.encoder import STATE_WIDTH

# Corpora differ in what they link, so the network is told whose conventions to follow.
CONVENTIONS = ("umr", "tdg", "gum", "litbank", "ecb")
_WIDTH = 256
_PAIR_WIDTH = 128
_FEATURE_WIDTH = 16
_CHUNK = 512


@dataclass(frozen=True, slots=True)
class Shape:
    """How many choices a unit has by itself, and how many with each candidate."""

    own: int
    pair: int


class Scores(NamedTuple):
    own: Tensor
    pairs: Tensor

    def distribution(self, own: slice = slice(None), allowed: Tensor | None = None) -> "Scores":
        """Log-probabilities over some of the own choices together with the `allowed` candidates."""
        pairs = (
            self.pairs
            if allowed is None
            else self.pairs.masked_fill(~allowed[..., None], IMPOSSIBLE)
        )
        total = torch.cat([self.own[:, own], pairs.flatten(1)], dim=1).logsumexp(1, keepdim=True)
        return Scores(self.own[:, own] - total, pairs - total[..., None])


class LinkNetwork(nn.Module):
    def __init__(self, shape: Shape) -> None:
        super().__init__()
        self.features = nn.Embedding(FEATURE_BUCKETS, _FEATURE_WIDTH)
        self.convention = nn.Embedding(len(CONVENTIONS), _WIDTH)
        nn.init.normal_(self.convention.weight, std=0.1)
        self.read = nn.Sequential(nn.Dropout(0.3), nn.Linear(STATE_WIDTH, _WIDTH))
        self.read_features = nn.Linear(WORD_FEATURES * _FEATURE_WIDTH, _WIDTH)
        self.norm = nn.LayerNorm(_WIDTH)
        self.context = BiLstm(_WIDTH)
        self.ends = nn.Sequential(
            nn.Linear(_WIDTH, _WIDTH),
            nn.GELU(),
            nn.Dropout(0.2),
            nn.Linear(_WIDTH, 4 * _PAIR_WIDTH + shape.own),
        )
        self.compare = nn.Linear(_PAIR_WIDTH + PAIR_FEATURES, _PAIR_WIDTH)
        self.judge = nn.Sequential(nn.ReLU(), nn.Dropout(0.1), nn.Linear(_PAIR_WIDTH, shape.pair))

    def read_units(self, units: Units, convention: str = CONVENTIONS[0]) -> Tensor:
        states = torch.cat(
            [self.read(part.to(self.norm.weight)) for part in units.states.split(_CHUNK)]
        )
        states = states + self.read_features(self.features(units.features).flatten(1))
        states = self.norm(states) + self.convention.weight[CONVENTIONS.index(convention)]
        in_context = self.context(states[None], torch.ones(1, len(units), dtype=torch.bool), None)
        ends: Tensor = self.ends(in_context[0])
        return ends

    def score(self, units: Units, ends: Tensor, rows: Indices, candidates: Indices) -> Scores:
        """Scores for the units `rows`, of which `candidates` has one row each."""
        row, column = np.nonzero(candidates != NO_UNIT)
        ours, theirs = rows[row], candidates[row, column]
        near, far, own = ends.tensor_split([2 * _PAIR_WIDTH, 4 * _PAIR_WIDTH], dim=1)
        near_sum, near_product = near.index_select(0, torch.from_numpy(ours)).chunk(2, dim=1)
        far_sum, far_product = far.index_select(0, torch.from_numpy(theirs)).chunk(2, dim=1)
        # The flags are few beside the vectors, and would otherwise be slow to count.
        flags = 3 * units.pair_features(ours, theirs).to(ends)
        compared = self.compare(torch.cat([near_product * far_product, flags], dim=1))
        judged = self.judge(compared + near_sum + far_sum).float()
        pairs = judged.new_full((*candidates.shape, judged.shape[1]), IMPOSSIBLE)
        places = torch.from_numpy(row), torch.from_numpy(column)
        return Scores(own[rows].float(), pairs.index_put(places, judged))

    def score_in_chunks(
        self, units: Units, ends: Tensor, rows: Indices, candidates: Indices
    ) -> Iterator[tuple[Indices, Scores]]:
        """`score` in flat memory. Here `candidates` has a row for every unit."""
        for start in range(0, len(rows), _CHUNK):
            chunk = rows[start : start + _CHUNK]
            yield chunk, self.score(units, ends, chunk, candidates[chunk])
