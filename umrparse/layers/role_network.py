"""A small head on the encoder, for the predicates and roles that a graph does not show."""

import torch
from torch import Tensor, nn

from umrparse.encoder.network import WIDTH
from umrparse.layers.propbank import MODIFIERS
from umrparse.shipped import WEIGHTS

ROLE_NETWORK = WEIGHTS / "roles.safetensors"
NUMBERED = tuple(f"ARG{number}" for number in range(6))
ROLES = ("none", *NUMBERED, *MODIFIERS)
# What a word may be. Auxiliaries and light verbs are helpers: they have no numbered roles.
PLAIN, PREDICATE, HELPER = range(3)
_PAIR_WIDTH = 192
_FAR = 12


class RoleNetwork(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.read = nn.Sequential(nn.Dropout(0.1), nn.Linear(WIDTH, 3 * _PAIR_WIDTH), nn.GELU())
        self.kind = nn.Linear(3 * _PAIR_WIDTH, 3)
        self.ends = nn.Linear(3 * _PAIR_WIDTH, 4 * _PAIR_WIDTH)
        self.frame = nn.Linear(len(NUMBERED), _PAIR_WIDTH)
        self.distance = nn.Embedding(2 * _FAR + 1, _PAIR_WIDTH)
        self.compare = nn.Linear(_PAIR_WIDTH, _PAIR_WIDTH)
        self.role = nn.Sequential(nn.ReLU(), nn.Linear(_PAIR_WIDTH, len(ROLES)))
        nn.init.normal_(self.distance.weight, std=0.1)

    def read_words(self, states: Tensor) -> tuple[Tensor, Tensor]:
        """Each word's scores for being plain, a predicate or a helper, and its input to `roles`."""
        words = self.read(nn.functional.layer_norm(states[:, -WIDTH:].float(), [WIDTH]))
        return self.kind(words), self.ends(words)

    def roles(self, ends: Tensor, predicates: Tensor, frames: Tensor, words: Tensor) -> Tensor:
        """Scores over `ROLES` for pairs of words. `frames` flags each frame's numbered roles."""
        near, far = ends.chunk(2, dim=1)
        near_sum, near_product = near.index_select(0, predicates).chunk(2, dim=1)
        far_sum, far_product = far.index_select(0, words).chunk(2, dim=1)
        distances = self.distance(torch.clamp(words - predicates, -_FAR, _FAR) + _FAR)
        known = near_sum + far_sum + distances + self.frame(frames)
        scores: Tensor = self.role(known + self.compare(near_product * far_product))
        return scores
