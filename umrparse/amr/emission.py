"""The first half of parsing: the items that each word emits."""

from collections.abc import Mapping, Sequence

import numpy as np
import torch
from torch import Tensor

from umrparse.amr.names import name_parts, written_parts
from umrparse.amr.network import Member
from umrparse.amr.sketch import NAME, Item
from umrparse.amr.vocabulary import MAX_SLOTS, STOP, Vocabulary
from umrparse.document import Token

EMPTY = "amr-empty"
# Many likely labels together outweigh stopping, though each alone may not.
STOP_THRESHOLD = 0.5
# A title, and the names of the members that pool their probabilities under it.
Panels = Mapping[str, Sequence[str]]
Labels = tuple[str, ...]


def mean(tensors: Sequence[Tensor]) -> Tensor:
    return tensors[0] if len(tensors) == 1 else torch.stack(list(tensors)).mean(0)


class Emitter:
    """For one batch. `words` has each member's reading of its words, packed."""

    def __init__(
        self,
        members: Mapping[str, Member],
        vocabulary: Vocabulary,
        sentences: Sequence[Sequence[Token]],
        words: Mapping[str, Tensor],
    ) -> None:
        self._members, self._vocabulary = members, vocabulary
        self._sentences, self._words = sentences, words
        self._choices = [choice for own in sentences for choice in vocabulary.choices(own)]
        widest = max(len(choice.labels) for choice in self._choices) or 1
        self._features = torch.from_numpy(np.stack([c.features[:widest] for c in self._choices]))

    def items(self, panels: Panels) -> dict[str, list[list[Item]]]:
        """Each panel's items, sentence by sentence."""
        in_name = {n: self._members[n].continues_name(w)[:, 0] for n, w in self._words.items()}
        found: dict[str, list[list[Item]]] = {title: [] for title in panels}
        for title, labels in self._labels(panels).items():
            continues = (mean([in_name[name] for name in panels[title]]) > 0).tolist()
            start = 0
            for words in self._sentences:
                own = slice(start, start := start + len(words))
                found[title].append(self._sentence_items(words, labels[own], continues[own]))
        return found

    def _labels(self, panels: Panels) -> dict[str, list[Labels]]:
        """The panels mostly agree, so each word and history is scored once for all of them."""
        closed = self._vocabulary.closed
        labels: dict[str, list[Labels]] = {title: [()] * len(self._choices) for title in panels}
        for slot in range(MAX_SLOTS):
            active = {
                t: [s for s in enumerate(own) if len(s[1]) == slot] for t, own in labels.items()
            }
            states = list(dict.fromkeys(state for own in active.values() for state in own))
            if not states:
                break
            probabilities = self._probabilities(states, slot)
            for title, names in panels.items():
                pooled = mean([probabilities[name] for name in names]).numpy()
                best = np.where(pooled[:, STOP] < STOP_THRESHOLD, pooled[:, 1:].argmax(1) + 1, STOP)
                options = dict(zip(states, best.tolist(), strict=True))
                for word, history in active[title]:
                    if (option := options[word, history]) != STOP:
                        own = option - len(closed)
                        label = self._choices[word].labels[own] if own >= 0 else closed[option]
                        labels[title][word] += (label,)
        return labels

    def _probabilities(self, states: list[tuple[int, Labels]], slot: int) -> dict[str, Tensor]:
        rows = torch.tensor([word for word, _ in states])
        described = [self._vocabulary.describe(label) for _, own in states for label in own]
        label, shape = torch.tensor(described, dtype=torch.long).view(len(rows), slot, 2).unbind(-1)
        features, probabilities = self._features[rows], {}
        for name, words in self._words.items():
            member = self._members[name]
            history = member.embed(label, shape, torch.arange(slot)).sum(1)
            probabilities[name] = member.label_scores(words[rows], history, features).softmax(-1)
        return probabilities

    def _sentence_items(
        self, words: Sequence[Token], labels: list[Labels], continues: list[bool]
    ) -> list[Item]:
        items = [Item(label, (word,)) for word, own in enumerate(labels) for label in own]
        for item in items:
            if item.label == NAME:
                end = item.words[0] + 1
                while end < len(words) and continues[end] and NAME not in labels[end]:
                    end += 1
                item.words = tuple(range(item.words[0], end))
                texts = [words[word].text for word in item.words]
                # Christian and French are not Christianity and France if a person or a language.
                is_literal = set(labels[item.words[0]]) <= {NAME, "person", "language"}
                lexicon = self._vocabulary.lexicon
                item.name_parts = written_parts(texts) if is_literal else name_parts(texts, lexicon)
        if all(item.is_constant or item.label == NAME for item in items):
            items.append(Item("thing", items[0].words) if items else Item(EMPTY, (0,)))
        return items
