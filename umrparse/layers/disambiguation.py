"""Weighs each word's candidate senses by sense vectors, frequency and PageRank."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Self

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from umrparse.layers.inventory import Floats, Indices, Inventory, Target
from umrparse.layers.pagerank import PageRank
from umrparse.shipped import WEIGHTS

SENSE_MODEL = WEIGHTS / "senses.npz"
EVIDENCE = ("vector", "frequency", "same lemma", "sentence PageRank", "passage PageRank")
# Targets are weighed together in passages of about this many, which keeps the work linear.
_PASSAGE = 300
_LEAST_SEED = 0.05
# PageRank masses below this make no difference.
_MASS_UNIT = 1e-3
# How sharply vectors and frequency alone choose the senses that the walks start from.
_FIRST_PASS = np.array([12, 0.4], np.float32)


@dataclass(frozen=True, slots=True)
class SenseModel:
    """The arrays that `training.senses` makes."""

    # By sense: the keys as lines of UTF-8, the synsets, and the log of the count in SemCor.
    keys: NDArray[np.uint8]
    synsets: Indices
    frequencies: Floats
    # The pairs of synsets that WordNet or a gloss links.
    edges: Indices
    # The synsets that have a vector, and these vectors.
    covered: Indices
    vectors: NDArray[np.int8]
    # From a word's state, followed by its sentence's, to the space of the vectors.
    projection: Floats
    bias: Floats
    # One for each kind of `EVIDENCE`.
    weights: Floats

    @classmethod
    def load(cls, path: Path) -> Self:
        with np.load(path) as arrays:
            return cls(**arrays)

    def save(self, path: Path) -> None:
        np.savez_compressed(path, **{f.name: getattr(self, f.name) for f in fields(self)})

    def inventory(self) -> Inventory:
        return Inventory(self.keys.tobytes().decode().split("\n"), self.synsets)


def unit_rows(rows: NDArray[np.float32 | np.int8]) -> Floats:
    floats = rows.astype(np.float32)
    units: Floats = floats / np.maximum(np.linalg.norm(floats, axis=1, keepdims=True), 1e-9)
    return units


class Candidates:
    """The senses of some targets, one after the other, and the target that each belongs to."""

    def __init__(self, targets: Sequence[Target]) -> None:
        sizes = [len(target.senses) for target in targets]
        self.senses: Indices = np.array([s for target in targets for s in target.senses])
        self.owners: Indices = np.repeat(np.arange(len(targets)), sizes)
        self.starts: Indices = np.cumsum([0, *sizes[:-1]])

    def softmax(self, scores: Floats) -> Floats:
        powers = np.exp(scores - np.maximum.reduceat(scores, self.starts)[self.owners])
        powers /= np.add.reduceat(powers, self.starts)[self.owners]
        return powers


def _passages(targets: Sequence[Target]) -> Iterator[slice]:
    """Runs of whole sentences, of about equal size."""
    size = len(targets) / max(1, round(len(targets) / _PASSAGE))
    start = 0
    for end in range(1, len(targets) + 1):
        if end == len(targets) or (
            end - start >= size and targets[end].sentence != targets[end - 1].sentence
        ):
            yield slice(start, end)
            start = end


class Disambiguator:
    """`more_edges` adds pairs of synsets to the graph."""

    def __init__(self, model: SenseModel, more_edges: Indices | None = None) -> None:
        self._model = model
        size = int(model.synsets.max()) + 1
        edges = model.edges if more_edges is None else np.concatenate([model.edges, more_edges])
        self.pagerank = PageRank(edges, size)
        self._rows = np.full(size, -1)
        self._rows[model.covered] = np.arange(len(model.covered))

    def choose(
        self, queries: Floats, targets: Sequence[Target], connected: bool = True
    ) -> Iterator[tuple[int, float]]:
        """Each target's best sense and its probability. `queries` are projected states.

        Sentences that are not `connected` tell nothing about each other.
        """
        for candidates, evidence in self.evidence(queries, targets, connected):
            shares = candidates.softmax(evidence @ self._model.weights)
            order = np.lexsort((-shares, candidates.owners))[candidates.starts]
            yield from zip(candidates.senses[order].tolist(), shares[order].tolist(), strict=True)

    def evidence(
        self, queries: Floats, targets: Sequence[Target], connected: bool = True
    ) -> Iterator[tuple[Candidates, Floats]]:
        """Passage by passage, a row of `EVIDENCE` for each candidate."""
        for passage in _passages(targets):
            yield self._passage_evidence(unit_rows(queries[passage]), targets[passage], connected)

    def _passage_evidence(
        self, queries: Floats, targets: Sequence[Target], connected: bool
    ) -> tuple[Candidates, Floats]:
        candidates = Candidates(targets)
        sentences, entries = np.array([(t.sentence, t.senses.start) for t in targets]).T
        same_entry = entries[:, None] == entries
        same_sentence = sentences[:, None] == sentences
        in_reach = same_sentence | connected
        mates = (same_entry & in_reach).astype(np.float32)
        pooled = mates @ queries / mates.sum(axis=1, keepdims=True)

        vectors = self._vectors(candidates)
        nearness, pooled_nearness = (
            np.einsum("ij,ij->i", vectors, rows[candidates.owners]) for rows in (queries, pooled)
        )
        frequencies = self._model.frequencies[candidates.senses]
        first = candidates.softmax(np.column_stack([nearness, frequencies]) @ _FIRST_PASS)
        # A word's own senses would only vote for themselves, so each hears the other words.
        voices = [~same_entry & near for near in (same_sentence, in_reach & ~same_sentence)]
        ranks = self._ranks(candidates, first, voices)
        evidence = np.column_stack([nearness, frequencies, pooled_nearness, *ranks])
        return candidates, evidence.astype(np.float32)

    def _vectors(self, candidates: Candidates) -> Floats:
        """Vectors count only where all of a word's senses have one."""
        rows = self._rows[self._model.synsets[candidates.senses]]
        complete = np.minimum.reduceat(rows, candidates.starts) >= 0
        return unit_rows(self._model.vectors[rows] * complete[candidates.owners, None])

    def _ranks(
        self, candidates: Candidates, shares: Floats, voices: Sequence[NDArray[np.bool_]]
    ) -> Iterator[Floats]:
        """The mass that each candidate gets from the words that its own word hears."""
        synsets, owners = self._model.synsets[candidates.senses], candidates.owners
        likely = shares >= _LEAST_SEED
        seeds = sparse.csr_array(
            (shares[likely], (owners[likely], synsets[likely])),
            shape=(len(candidates.starts), self.pagerank.size),
        )
        reached = self.pagerank.walk(seeds, synsets).tocoo()
        # Well-connected synsets would otherwise win everywhere.
        unit = _MASS_UNIT * np.sqrt(self.pagerank.degrees[synsets])
        for hears in voices:
            heard = reached.data * hears[owners[reached.col], reached.row]
            yield np.log1p(np.bincount(reached.col, heard, len(synsets)) / unit)
