"""What a member should emit for a graph, as tensors, and its loss against that."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional
from torch.nn.utils.rnn import pad_sequence

from training.amr.examples import Example
from umrparse.amr.aligner import neighbours
from umrparse.amr.candidates import CandidateFinder, Candidates
from umrparse.amr.lexicon import Lexicon
from umrparse.amr.network import IMPOSSIBLE, Items, Member
from umrparse.amr.sketch import NAME, Item, Sketch
from umrparse.amr.vocabulary import MAX_SLOTS, RARE, STOP, Vocabulary
from umrparse.graph import without_sense

IGNORED = -100
_SMOOTHING = 0.03
_ANCHORING_ROLES = {
    "date-entity": ("year", "month", "day", "weekday", "dayperiod", "time", "season", "decade"),
    "percentage-entity": ("value",),
    "ordinal-entity": ("value",),
    "have-degree-91": ("ARG3",),
    "have-quant-91": ("ARG3",),
    "have-org-role-91": ("ARG2",),
    "have-rel-role-91": ("ARG2",),
}


def _anchor(item: Item, candidates: Sequence[Candidates]) -> int:
    """Of the words that an item is aligned to, the one that emits it."""
    own = (word for word in item.words if item.label in candidates[word])
    return item.words[0] if item.label == NAME else next(own, item.words[0])


def _move_abstract_anchors(sketch: Sketch, anchors: list[int]) -> None:
    """The sources put a quantity on its number or its unit, and two habits would emit it twice."""
    for index, around in enumerate(neighbours(sketch)):
        label = sketch.items[index].label
        roles = ("unit",) if label.endswith("-quantity") else _ANCHORING_ROLES.get(label, ())
        if words := [anchors[other] for role, other in around if role in roles]:
            anchors[index] = min(words)


def build_vocabulary(examples: Sequence[Example], lexicon: Lexicon) -> dict[str, list[str]]:
    finder = CandidateFinder(lexicon)
    foreign: Counter[str] = Counter()
    labels: Counter[str] = Counter()
    roles: Counter[str] = Counter()
    for example in examples:
        labels.update(frame for frame in example.frames.values() if frame in lexicon.roles)
        if example.sketch:
            candidates = finder.find(example.words)
            roles.update(arc.role for arc in example.sketch.arcs)
            for item in example.sketch.items:
                labels[item.label] += 1
                foreign[item.label] += item.label not in candidates[_anchor(item, candidates)]
    closed = [label for label, count in foreign.most_common() if count >= 3]
    frequent = (
        label for label, n in labels.most_common() if n >= (2 if label in lexicon.roles else 8)
    )
    return {
        "closed": closed,
        "lexical": [label for label in frequent if foreign[label] < 3],
        "roles": [role for role, count in roles.most_common() if count >= 4],
    }


@dataclass(frozen=True, slots=True)
class Target:
    features: Tensor
    continues_name: Tensor
    # Items by word, slot, label, shape, and the option that emits it.
    items: Tensor
    # Arcs by parent, child and role.
    arcs: Tensor
    root: int


def _option(label: str, own: list[str], vocabulary: Vocabulary) -> int:
    if label in own:
        return len(vocabulary.closed) + own.index(label)
    number = vocabulary.describe(label)[0]
    return number if RARE < number < len(vocabulary.closed) else IGNORED


def _features(example: Example, vocabulary: Vocabulary) -> Tensor:
    stacked = np.stack([choice.features for choice in vocabulary.choices(example.words)])
    return torch.from_numpy(stacked.astype(np.int16))


def graph_target(example: Example, vocabulary: Vocabulary) -> Target:
    """A word emits its own candidates first, and then the others from the most frequent down."""
    assert example.sketch
    sketch, own = example.sketch, [c.labels for c in vocabulary.choices(example.words)]
    candidates = [dict.fromkeys(labels, ("", "")) for labels in own]
    anchors = [_anchor(item, candidates) for item in sketch.items]
    _move_abstract_anchors(sketch, anchors)

    def rank(index: int) -> tuple[int, bool, bool, int]:
        label = sketch.items[index].label
        number = vocabulary.describe(label)[0]
        return anchors[index], label != NAME, label not in own[anchors[index]], number

    rows: list[tuple[int, ...]] = []
    place = {}
    slots: Counter[int] = Counter()
    continues = torch.zeros(len(example.words))
    for index in sorted(range(len(anchors)), key=rank):
        item, word = sketch.items[index], anchors[index]
        if slots[word] < MAX_SLOTS:
            place[index] = len(rows)
            option = _option(item.label, own[word], vocabulary)
            rows.append((word, slots[word], *vocabulary.describe(item.label), option))
            slots[word] += 1
        if item.name_parts:
            continues[item.words[0] + 1 : item.words[-1] + 1] = 1
    roles = {role: number for number, role in enumerate(vocabulary.roles)}
    arcs = [
        (place[parent], place[child], roles.get(role, IGNORED))
        for parent, role, child in sketch.arcs
        if parent in place and child in place and parent != child
    ]
    return Target(
        _features(example, vocabulary),
        continues,
        torch.tensor(rows),
        torch.tensor(arcs, dtype=torch.long).view(-1, 3),
        place.get(sketch.root, 0),
    )


class GraphBatch:
    """Targets joined and padded once, for all members."""

    def __init__(self, targets: Sequence[Target]) -> None:
        padded = pad_sequence([t.items for t in targets], batch_first=True)
        word, slot, label, shape, option = padded.unbind(-1)
        self.items = Items(word, slot, label, shape, label != STOP)
        self.features = torch.cat([t.features for t in targets]).long()
        self.features = self.features[:, : int(self.features[..., 0].count_nonzero(1).max()) or 1]
        self.continues_name = torch.cat([t.continues_name for t in targets])
        lengths = torch.tensor([len(t.features) for t in targets])
        flat_word = (self.items.word + (lengths.cumsum(0) - lengths)[:, None])[self.items.mask]
        self.cells = flat_word, self.items.slot[self.items.mask]
        options = torch.full((len(self.features), MAX_SLOTS), STOP)
        options[self.cells] = option[self.items.mask]
        emitted = torch.bincount(flat_word, minlength=len(options))
        self.steps = (torch.arange(MAX_SLOTS) <= emitted[:, None]) & (options != IGNORED)
        self.options = options[self.steps]
        rows = [functional.pad(t.arcs, (1, 0), value=row) for row, t in enumerate(targets)]
        self.row, self.parent, self.child, self.role = torch.cat(rows).unbind(1)
        self.arcs = torch.zeros(*padded.shape[:2], padded.shape[1], dtype=torch.bool)
        self.arcs[self.row, self.child, self.parent] = True
        self.parents = self.arcs.clone()
        for row, target in enumerate(targets):
            self.parents[row, target.root] = torch.arange(padded.shape[1]) == target.root


def _smoothed_loss(scores: Tensor, gold: Tensor) -> Tensor:
    """Cross-entropy whose smoothing is spread over the possible options only."""
    log_probabilities = scores.log_softmax(-1)
    possible = scores > IMPOSSIBLE / 2
    spread = (log_probabilities * possible).sum(-1) / possible.sum(-1)
    return (
        functional.nll_loss(log_probabilities, gold, reduction="sum")
        - _SMOOTHING / 10 * spread.sum()
    )


def graph_loss(member: Member, states: Tensor, mask: Tensor, batch: GraphBatch) -> Tensor:
    """The summed losses for labels, names, parents, arcs and roles."""
    padded_words = member.read_words(states, mask)
    words, items = padded_words[mask], batch.items
    embedded = member.embed(items.label, items.shape, items.slot)[items.mask]
    emitted = embedded.new_zeros(len(words), MAX_SLOTS, embedded.shape[1]).index_put(
        batch.cells, embedded
    )
    history = (emitted.cumsum(1) - emitted)[batch.steps]
    stepping = batch.steps.nonzero()[:, 0]
    scores = member.label_scores(words[stepping], history, batch.features[stepping])
    binary = functional.binary_cross_entropy_with_logits
    name = binary(member.continues_name(words)[:, 0].float(), batch.continues_name, reduction="sum")

    arcs = member.read_items(padded_words, items)
    # Any parent that the graph writes is right.
    right = arcs.parents.log_softmax(-1).masked_fill(~batch.parents, IMPOSSIBLE).logsumexp(-1)
    pairs = items.mask[:, :, None] & items.mask[:, None]
    roles = member.role_scores(arcs, batch.row, batch.parent, batch.child)
    return torch.stack(
        [
            _smoothed_loss(scores, batch.options),
            name,
            -right[batch.parents.any(-1)].sum(),
            0.5 * binary(arcs.arcs[pairs], batch.arcs[pairs].float(), reduction="sum"),
            functional.cross_entropy(
                roles, batch.role, reduction="sum", label_smoothing=_SMOOTHING
            ),
        ]
    )


def sense_loss(
    member: Member,
    states: Tensor,
    mask: Tensor,
    examples: Sequence[Example],
    vocabulary: Vocabulary,
) -> Tensor:
    """PropBank's choice among the senses of one verb, as a word's first item."""
    places, features, rivals, gold = [], [], [], []
    for row, example in enumerate(examples):
        choices = vocabulary.choices(example.words)
        for word, frame in example.frames.items():
            labels = choices[word].labels
            senses = [i for i, x in enumerate(labels) if x != without_sense(x)]
            if (
                frame in labels
                and len(senses) > 1
                and not frame.startswith(("be-", "have-", "do-"))
            ):
                places.append((row, word))
                features.append(choices[word].features)
                rivals.append([i in senses for i in range(len(choices[word].features))])
                gold.append(labels.index(frame))
    if not places:
        return torch.zeros(())
    words = member.read_words(states, mask)[torch.tensor(places).unbind(1)]
    history = words.new_zeros(len(words), member.label_embedding.embedding_dim)
    scores = member.label_scores(words, history, torch.from_numpy(np.stack(features)))
    own = scores[:, len(vocabulary.closed) :].masked_fill(~torch.tensor(rivals), IMPOSSIBLE)
    return functional.cross_entropy(own, torch.tensor(gold), reduction="sum")
