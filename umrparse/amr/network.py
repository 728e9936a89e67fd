"""One member of the ensemble: each word emits items one by one, and then items pick parents."""

from dataclasses import dataclass
from typing import NamedTuple

import torch
from torch import Tensor, nn

from umrparse.amr.context import CONTEXTS, DISTANCE_BUCKETS, DROPOUT, ContextKind, distance_buckets
from umrparse.amr.vocabulary import MAX_SLOTS, RARE, SHAPE_COUNT, STOP, Vocabulary
from umrparse.encoder.encoder import STATE_WIDTH

WIDTH = 320
IMPOSSIBLE = -1e4
_LABEL_WIDTH = 192
_EMBEDDING_WIDTH = 96
_ARC_WIDTH = 128
_ROLE_WIDTH = 192
_ARC_PRIOR = -3.0


@dataclass(frozen=True, slots=True)
class Design:
    words: tuple[ContextKind, ...]
    items: tuple[ContextKind, ...]


DESIGNS = {
    "recurrent": Design(words=("lstm",), items=("lstm",)),
    "attentive": Design(words=("convolution",), items=("attention", "attention")),
    "mixed": Design(words=(), items=("lstm", "attention")),
}


class Items(NamedTuple):
    """The items of a batch of sentences, padded. Each tensor is sentences by items."""

    word: Tensor
    slot: Tensor
    label: Tensor
    shape: Tensor
    mask: Tensor


class Member(nn.Module):
    def __init__(self, design: Design, vocabulary: Vocabulary) -> None:
        super().__init__()
        self._closed_count = len(vocabulary.closed)
        self.read = nn.Sequential(
            nn.Dropout(DROPOUT), nn.Linear(STATE_WIDTH, WIDTH), nn.LayerNorm(WIDTH)
        )
        self.word_context = nn.ModuleList(CONTEXTS[kind](WIDTH) for kind in design.words)
        self.item_context = nn.ModuleList(CONTEXTS[kind](WIDTH) for kind in design.items)
        self.label_embedding = nn.Embedding(vocabulary.label_count, _EMBEDDING_WIDTH)
        self.shape_embedding = nn.Embedding(SHAPE_COUNT, _EMBEDDING_WIDTH)
        self.slot_embedding = nn.Embedding(MAX_SLOTS, _EMBEDDING_WIDTH)
        for embedding in (self.label_embedding, self.shape_embedding, self.slot_embedding):
            nn.init.normal_(embedding.weight, std=0.2)
        self.continues_name = nn.Linear(WIDTH, 1)
        self.emit = nn.Sequential(
            nn.Linear(WIDTH + _EMBEDDING_WIDTH, 2 * WIDTH),
            nn.GELU(),
            nn.Dropout(DROPOUT),
            nn.Linear(2 * WIDTH, _LABEL_WIDTH),
        )
        self.features = nn.Linear(_LABEL_WIDTH, vocabulary.feature_count)
        nn.init.normal_(self.features.weight, std=0.01)
        self.item_input = nn.Sequential(
            nn.Linear(WIDTH + _EMBEDDING_WIDTH, WIDTH), nn.LayerNorm(WIDTH), nn.Dropout(DROPOUT / 2)
        )
        self.ends = nn.Sequential(
            nn.Linear(WIDTH, 2 * (_ARC_WIDTH + _ROLE_WIDTH) + 2 * _ARC_WIDTH),
            nn.GELU(),
            nn.Dropout(DROPOUT),
        )
        self.arc_query = nn.Linear(2 * _ARC_WIDTH, 4 * _ARC_WIDTH)
        nn.init.normal_(self.arc_query.weight, std=0.01)
        self.arc_distance = nn.Linear(WIDTH, 4 * DISTANCE_BUCKETS)
        self.root = nn.Linear(WIDTH, 1)
        self.role_distance = nn.Embedding(DISTANCE_BUCKETS, 32)
        self.role = nn.Sequential(
            nn.Linear(3 * _ROLE_WIDTH + 32, WIDTH),
            nn.GELU(),
            nn.Dropout(DROPOUT),
            nn.Linear(WIDTH, len(vocabulary.roles)),
        )

    def read_words(self, states: Tensor, mask: Tensor) -> Tensor:
        words: Tensor = self.read(states)
        for layer in self.word_context:
            words = layer(words, mask, None)
        return words

    def embed(self, label: Tensor, shape: Tensor, slot: Tensor) -> Tensor:
        embedded: Tensor = (
            self.label_embedding(label) + self.shape_embedding(shape) + self.slot_embedding(slot)
        )
        return embedded

    def label_scores(self, words: Tensor, history: Tensor, features: Tensor) -> Tensor:
        """Scores of the closed labels and then the candidates, for each word's next item.

        `history` is the summed embedding of the items that the word has emitted.
        """
        scores = self.features(self.emit(torch.cat([words, history.to(words)], dim=-1)))
        own = scores.gather(1, features.flatten(1)).view(features.shape).float().sum(-1)
        numbers = features[..., 0]
        # A closed label that is also a candidate is offered once, as the candidate.
        twins = numbers.where((numbers > RARE) & (numbers < self._closed_count), RARE)
        closed = scores[:, : self._closed_count].float().scatter(1, twins, IMPOSSIBLE)
        closed[:, RARE] = IMPOSSIBLE
        return torch.cat([closed, own.masked_fill(numbers == STOP, IMPOSSIBLE)], dim=1)

    def read_items(self, words: Tensor, items: Items) -> "ArcScores":
        anchors = words[torch.arange(len(words))[:, None], items.word]
        embedded = self.embed(items.label, items.shape, items.slot).to(anchors)
        states = self.item_input(torch.cat([anchors, embedded], dim=-1))
        distances = distance_buckets(items.word)
        for layer in self.item_context:
            states = layer(states, items.mask, distances)
        sizes = [2 * _ARC_WIDTH, 2 * _ARC_WIDTH, _ROLE_WIDTH, _ROLE_WIDTH]
        child, parent, role_child, role_parent = self.ends(states).split(sizes, dim=-1)
        queries = self.arc_query(child).unflatten(-1, (2, -1)).transpose(1, 2)
        pairs = (queries @ parent[:, None].mT).float()
        by_distance = self.arc_distance(states).float().unflatten(-1, (4, -1)).transpose(1, 2)
        by_distance = by_distance.gather(3, distances[:, None].expand(-1, 4, -1, -1))
        pairs = pairs + by_distance[:, :2] + by_distance[:, 2:].mT
        # An item that picks itself as its parent is the root.
        parents = pairs[:, 0].diagonal_scatter(self.root(states)[..., 0].float(), dim1=1, dim2=2)
        parents = parents.masked_fill(~items.mask[:, None], IMPOSSIBLE)
        return ArcScores(parents, pairs[:, 1] + _ARC_PRIOR, role_child, role_parent, distances)

    def role_scores(self, arcs: "ArcScores", row: Tensor, parent: Tensor, child: Tensor) -> Tensor:
        above, below = arcs.role_parent[row, parent], arcs.role_child[row, child]
        distance = self.role_distance(arcs.distances[row, child, parent]).to(above)
        scores: Tensor = self.role(torch.cat([above, below, above * below, distance], dim=-1))
        return scores.float()


class ArcScores(NamedTuple):
    """`parents` ranks each item's parents, and `arcs` judges each arc by itself.

    Both are sentences by children by parents.
    """

    parents: Tensor
    arcs: Tensor
    role_child: Tensor
    role_parent: Tensor
    distances: Tensor
