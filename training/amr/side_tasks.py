"""Heads that teach the encoder syntax, roles and events. They are not shipped."""

from collections import defaultdict
from collections.abc import Sequence

import torch
from torch import Tensor, nn
from torch.nn import functional

from training.amr.examples import Example
from umrparse.amr.context import DISTANCE_BUCKETS, distance_buckets
from umrparse.amr.network import IMPOSSIBLE
from umrparse.encoder.network import WIDTH

_PAIR_WIDTH = 192


class _LinkHead(nn.Module):
    def __init__(self, label_count: int) -> None:
        super().__init__()
        self.ends = nn.Sequential(nn.Linear(WIDTH, 2 * _PAIR_WIDTH), nn.GELU(), nn.Dropout(0.1))
        self.query = nn.Linear(_PAIR_WIDTH, _PAIR_WIDTH + DISTANCE_BUCKETS)
        self.label = nn.Linear(3 * _PAIR_WIDTH, label_count)

    def forward(self, states: Tensor, mask: Tensor, judged: Tensor, links: Tensor) -> Tensor:
        """`links` has rows of sentence, word, related word and label."""
        near, far = self.ends(states).chunk(2, dim=-1)
        query, by_distance = self.query(near).split([_PAIR_WIDTH, DISTANCE_BUCKETS], dim=-1)
        distances = distance_buckets(torch.arange(mask.shape[1]).expand_as(mask))
        scores = (query @ far.mT + by_distance.gather(2, distances)).float()
        row, word, other, label = links.unbind(1)
        gold = torch.zeros_like(scores).index_put((row, word, other), torch.ones(()))
        scores = (scores - 3).masked_fill(~mask[:, None], IMPOSSIBLE)
        found = functional.binary_cross_entropy_with_logits(
            scores[judged], gold[judged], reduction="sum"
        )
        first, second = near[row, word], far[row, other]
        labels = self.label(torch.cat([first, second, first * second], dim=-1)).float()
        return 0.5 * found + functional.cross_entropy(labels, label, reduction="sum")


class SideTasks(nn.Module):
    def __init__(self, examples: Sequence[Example]) -> None:
        super().__init__()
        values: dict[str, set[str]] = defaultdict(set)
        for example in examples:
            for task, tags in example.tags.items():
                values[task].update(tags)
            for task, links in example.links.items():
                values[task].update(label for row in links.values() for label in row.values())
        self._numbers = {t: {v: n for n, v in enumerate(sorted(vs))} for t, vs in values.items()}
        tagging = {task for example in examples for task in example.tags}
        self.heads = nn.ModuleDict(
            {
                task: nn.Linear(WIDTH, len(numbers)) if task in tagging else _LinkHead(len(numbers))
                for task, numbers in sorted(self._numbers.items())
            }
        )

    def forward(self, states: Tensor, mask: Tensor, examples: Sequence[Example]) -> Tensor:
        """The summed loss of every task that `examples` have labels for."""
        loss = torch.zeros(())
        for task, head in self.heads.items():
            numbers = self._numbers[task]
            if tagged := [row for row, example in enumerate(examples) if task in example.tags]:
                gold = torch.tensor(
                    [numbers[t] for row in tagged for t in examples[row].tags[task]]
                )
                scores = head(states[tagged][mask[tagged]]).float()
                loss = loss + functional.cross_entropy(scores, gold, reduction="sum")
            places, links = [], []
            for row, example in enumerate(examples):
                for word, related in example.links.get(task, {}).items():
                    places.append((row, word))
                    links += [(row, word, other, numbers[name]) for other, name in related.items()]
            if links:
                judged = torch.zeros_like(mask)
                judged[torch.tensor(places).unbind(1)] = True
                loss = loss + head(states, mask, judged, torch.tensor(links))
        return loss
