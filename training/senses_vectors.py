"""Learns one space for words in context and for senses, from their glosses and their uses."""

import random
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from training.senses_states import COMPONENTS
from training.senses_texts import Database, Texts
from umrparse.layers.disambiguation import Candidates
from umrparse.layers.inventory import Target
from umrparse.layers.wordnet import CATEGORIES

WIDTH = 256
_EPOCHS = 4
_FOLDS = 4
_BATCH = 512
_RUN = 8
_RATE = 2e-3
_SHARPNESS = 14
# Frequent senses would swamp the others.
_USES_IN_A_FILE = 2
# Most senses have no use in SemCor, so the glosses must learn to do without.
_USES_HIDDEN = 0.3
_DROPOUT = 0.1


@dataclass(frozen=True, slots=True)
class Uses:
    """Tagged words: each one's state followed by its sentence's, its sense, and its source."""

    states: Tensor
    targets: list[Target]
    answers: list[int]
    sources: list[int]

    @classmethod
    def of(cls, name: str, texts: Mapping[str, Texts], states: Mapping[str, Tensor]) -> "Uses":
        text = texts[name]
        sentences = [target.sentence for target in text.targets]
        both = torch.cat([states[f"{name}.targets"], states[f"{name}.sentences"][sentences]], dim=1)
        return cls(both, text.targets, text.answers, [text.sources[n] for n in sentences])

    def subset(self, rows: Sequence[int]) -> "Uses":
        return Uses(
            self.states[list(rows)],
            [self.targets[row] for row in rows],
            [self.answers[row] for row in rows],
            [self.sources[row] for row in rows],
        )

    def __add__(self, other: "Uses") -> "Uses":
        return Uses(
            torch.cat([self.states, other.states]),
            self.targets + other.targets,
            self.answers + other.answers,
            self.sources + other.sources,
        )

    def varied(self) -> list[int]:
        """The rows of ambiguous words, with few of each sense from each source."""
        seen: Counter[tuple[int, int]] = Counter()
        rows = []
        for row, key in enumerate(zip(self.answers, self.sources, strict=True)):
            seen[key] += 1
            if seen[key] <= _USES_IN_A_FILE and len(self.targets[row].senses) > 1:
                rows.append(row)
        return rows


class Descriptions:
    """What is known of each synset that has an encoded gloss, and of its neighbours."""

    def __init__(self, database: Database, glosses: Uses) -> None:
        heads = glosses.subset([n for n, t in enumerate(glosses.targets) if not t.senses])
        self.covered = torch.tensor(heads.sources)
        self.categories = torch.from_numpy(database.categories)[self.covered]
        self._size = database.inventory.synset_count
        self._synsets = torch.from_numpy(database.inventory.synsets)
        rows = torch.full((self._size,), -1).index_put(
            (self.covered,), torch.arange(len(heads.sources))
        )
        self.rows_of_senses = rows[self._synsets]
        near, far = torch.from_numpy(np.concatenate([database.edges, database.edges[:, ::-1]])).T
        self._neighbourhood = rows[near][rows[near] >= 0], far[rows[near] >= 0]
        parts = [self._by_synset(self.covered, part) for part in heads.states.chunk(2, dim=1)]
        self.glosses = torch.stack(
            [parts[0][self.covered], parts[1][self.covered], self._around(parts[0] + parts[1])], 1
        ).bfloat16()

    def _by_synset(self, synsets: Tensor, states: Tensor) -> Tensor:
        sums = torch.zeros(self._size, COMPONENTS).index_add_(0, synsets, states.float())
        return functional.normalize(sums)

    def _around(self, by_synset: Tensor) -> Tensor:
        near, far = self._neighbourhood
        bounds = torch.searchsorted(near.sort().values, torch.arange(len(self.covered)))
        sums = functional.embedding_bag(far[near.argsort()], by_synset, bounds, mode="sum")
        return functional.normalize(sums)

    def usage(self, uses: Uses) -> Tensor:
        """The mean state of each synset's uses, and that of its neighbours' uses."""
        means = self._by_synset(self._synsets[uses.answers], uses.states[:, :COMPONENTS])
        return torch.stack([means[self.covered], self._around(means)], 1).bfloat16()


class Space(nn.Module):
    """Sense vectors start as a weighted sum of states, seen through the words' projection."""

    def __init__(self) -> None:
        super().__init__()
        self.word = nn.Linear(2 * COMPONENTS, WIDTH)
        self.sense = nn.Linear(5 * COMPONENTS, WIDTH)
        self.category = nn.Embedding(len(CATEGORIES), WIDTH)
        self.mixture = nn.Parameter(torch.tensor([0.7, 0.3, 0.3, 1.0, 0.4]))
        for parameter in (*self.sense.parameters(), self.category.weight, self.word.bias):
            nn.init.zeros_(parameter)
        with torch.no_grad():
            self.word.weight[:, COMPONENTS:] = 0

    def senses(self, glosses: Tensor, usage: Tensor, categories: Tensor) -> Tensor:
        parts = torch.cat([glosses, usage], dim=1)
        mixed = (self.mixture.to(parts.dtype) @ parts) @ self.word.weight[:, :COMPONENTS].T
        vectors = mixed + 0.3 * self.sense(parts.flatten(1)) + 0.1 * self.category(categories)
        return functional.normalize(vectors.float())


def _batches(uses: Uses, rows: list[int], shuffler: random.Random) -> list[list[int]]:
    """Runs of the same entry share their candidates, which saves most of the work."""
    rows = sorted(shuffler.sample(rows, len(rows)), key=lambda row: uses.targets[row].senses.start)
    runs = [rows[start : start + _RUN] for start in range(0, len(rows), _RUN)]
    shuffler.shuffle(runs)
    rows = [row for run in runs for row in run]
    return [rows[start : start + _BATCH] for start in range(0, len(rows), _BATCH)]


def _loss(space: Space, known: Descriptions, usage: Tensor, batch: Uses) -> Tensor:
    candidates = Candidates(batch.targets)
    rows, columns = known.rows_of_senses[candidates.senses].unique(return_inverse=True)
    shown = usage[rows]
    shown[:, 0] *= torch.rand(len(rows), 1) > _USES_HIDDEN
    vectors = space.senses(known.glosses[rows], shown, known.categories[rows])
    queries = functional.normalize(space.word(functional.dropout(batch.states, _DROPOUT)).float())
    scores = _SHARPNESS * (queries @ vectors.T).float()
    owners = torch.from_numpy(candidates.owners)
    allowed = torch.full_like(scores, -torch.inf).index_put((owners, columns), torch.zeros(()))
    right = torch.from_numpy(candidates.senses == np.array(batch.answers)[candidates.owners])
    return functional.cross_entropy(scores + allowed, columns[right])


def learn_space(known: Descriptions, semcor: Uses, examples: Uses) -> Space:
    """Each word is matched against the uses in other files than its own, as new text will be."""
    torch.manual_seed(0)
    shuffler, space, uses = random.Random(0), Space(), semcor + examples
    usages = [
        known.usage(semcor.subset([n for n, s in enumerate(semcor.sources) if s % _FOLDS != fold]))
        for fold in range(_FOLDS)
    ]
    varied = uses.varied()
    folds = [[row for row in varied if uses.sources[row] % _FOLDS == n] for n in range(_FOLDS)]
    steps: list[tuple[int, list[int]]] = []
    for _ in range(_EPOCHS):
        epoch = [(n, b) for n, rows in enumerate(folds) for b in _batches(uses, rows, shuffler)]
        steps += shuffler.sample(epoch, len(epoch))
    optimiser = torch.optim.AdamW(space.parameters(), _RATE, weight_decay=0.05, fused=True)
    schedule = torch.optim.lr_scheduler.LinearLR(optimiser, 1.0, 0.0, len(steps))
    for fold, rows in steps:
        with torch.autocast("cpu", torch.bfloat16):
            loss = _loss(space, known, usages[fold], uses.subset(rows))
        torch.autograd.backward(loss)
        optimiser.step()
        optimiser.zero_grad()
        schedule.step()
    return space.requires_grad_(False)
