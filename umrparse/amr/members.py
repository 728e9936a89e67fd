"""Runs the shipped AMR parsers, alone or as a panel that pools its probabilities."""

import json
from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np
import torch
from safetensors import safe_open
from safetensors.torch import load_file
from torch import Tensor
from torch.nn.utils.rnn import pad_sequence

from umrparse.amr.decoding import RoleChooser, choose_arcs
from umrparse.amr.lexicon import shipped_lexicon
from umrparse.amr.names import name_parts
from umrparse.amr.network import DESIGNS, Items, Member
from umrparse.amr.sketch import NAME, Item, Sketch, to_graph
from umrparse.amr.vocabulary import MAX_SLOTS, STOP, Choices, Vocabulary
from umrparse.document import Token
from umrparse.encoder.encoder import length_batches, pad_words
from umrparse.graph import Graph
from umrparse.shipped import WEIGHTS

MEMBERS = WEIGHTS / "amr-members.safetensors"
EMPTY = "amr-empty"
_BATCH_WORDS = 400

# The members of a panel, each with its reading of the batch's words.
_Panel = list[tuple[Member, Tensor]]


def _mean(tensors: Sequence[Tensor]) -> Tensor:
    return torch.stack(list(tensors)).mean(0)


class Members:
    def __init__(self, path: Path = MEMBERS) -> None:
        with safe_open(path, "pt") as file:
            labels = json.loads(file.metadata()["vocabulary"])
        self._vocabulary = Vocabulary(**labels, lexicon=shipped_lexicon())
        self._roles = RoleChooser(self._vocabulary)
        self._members = {name: Member(design, self._vocabulary) for name, design in DESIGNS.items()}
        torch.nn.ModuleDict(self._members).eval().load_state_dict(load_file(path))

    @torch.inference_mode()
    def parse(
        self,
        sentences: Sequence[Sequence[Token]],
        states: Sequence[Tensor],
        panels: Mapping[str, Sequence[str]],
    ) -> list[dict[str, Graph]]:
        """For each sentence, the aligned AMR of each panel of members."""
        parses: list[dict[str, Graph]] = [{} for _ in sentences]
        needed = {name: self._members[name] for names in panels.values() for name in names}
        for indices in length_batches([len(words) for words in sentences], _BATCH_WORDS):
            batch = [sentences[index] for index in indices]
            packed = torch.cat([states[index] for index in indices]).float()
            padded, mask = pad_words(packed, [len(words) for words in batch])
            read = {name: member.read_words(padded, mask) for name, member in needed.items()}
            choices = [choice for words in batch for choice in self._vocabulary.choices(words)]
            for title, names in panels.items():
                panel = [(needed[name], read[name]) for name in names]
                sketches = self._connect(panel, self._find_items(panel, mask, batch, choices))
                for index, sketch in zip(indices, sketches, strict=True):
                    parses[index][title] = to_graph(sketch)
        return parses

    def _emit_labels(self, panel: _Panel, mask: Tensor, choices: list[Choices]) -> list[list[str]]:
        """Each word's labels. All members continue from the labels that the panel chose."""
        closed = self._vocabulary.closed
        widest = max(len(choice.labels) for choice in choices) or 1
        features = torch.from_numpy(np.stack([choice.features[:widest] for choice in choices]))
        words = [read[mask] for _, read in panel]
        histories = [torch.zeros(len(choices), m.label_embedding.embedding_dim) for m, _ in panel]
        labels: list[list[str]] = [[] for _ in choices]
        active = torch.arange(len(choices))
        for slot in range(MAX_SLOTS):
            probabilities = _mean(
                [
                    member.label_scores(read[active], history[active], features[active]).softmax(-1)
                    for (member, _), read, history in zip(panel, words, histories, strict=True)
                ]
            )
            # Many likely labels together outweigh stopping, though each alone may not.
            goes_on = probabilities[:, STOP] < 0.5
            active, options = active[goes_on], probabilities[goes_on, 1:].argmax(-1) + 1
            if not len(active):
                break
            for word, option in zip(active.tolist(), options.tolist(), strict=True):
                own = option - len(closed)
                labels[word].append(choices[word].labels[own] if own >= 0 else closed[option])
            described = torch.tensor(
                [self._vocabulary.describe(labels[w][-1]) for w in active.tolist()]
            )
            for (member, _), history in zip(panel, histories, strict=True):
                history[active] += member.embed(
                    described[:, 0], described[:, 1], torch.tensor(slot)
                )
        return labels

    def _find_items(
        self, panel: _Panel, mask: Tensor, batch: list[Sequence[Token]], choices: list[Choices]
    ) -> list[list[Item]]:
        labels = self._emit_labels(panel, mask, choices)
        in_name = _mean([member.continues_name(read[mask])[:, 0] for member, read in panel]) > 0
        continues = [
            flag and NAME not in own for flag, own in zip(in_name.tolist(), labels, strict=True)
        ]
        sentences, start = [], 0
        for words in batch:
            end = start + len(words)
            sentences.append(self._sentence_items(words, labels[start:end], continues[start:end]))
            start = end
        return sentences

    def _sentence_items(
        self, words: Sequence[Token], labels: list[list[str]], continues: list[bool]
    ) -> list[Item]:
        items = [Item(label, (word,)) for word, own in enumerate(labels) for label in own]
        for item in items:
            if item.label == NAME:
                end = item.words[0] + 1
                while end < len(words) and continues[end]:
                    end += 1
                item.words = tuple(range(item.words[0], end))
                texts = [words[word].text for word in item.words]
                item.name_parts = name_parts(texts, self._vocabulary.lexicon)
        if all(item.is_constant or item.label == NAME for item in items):
            items.append(Item("thing", items[0].words) if items else Item(EMPTY, (0,)))
        return items

    def _item_tensor(self, items: list[Item]) -> Tensor:
        rows: list[tuple[int, int, int, int]] = []
        for item in items:
            slot = rows[-1][1] + 1 if rows and rows[-1][0] == item.words[0] else 0
            rows.append((item.words[0], slot % MAX_SLOTS, *self._vocabulary.describe(item.label)))
        return torch.tensor(rows)

    def _connect(self, panel: _Panel, sentences: list[list[Item]]) -> list[Sketch]:
        padded = pad_sequence([self._item_tensor(items) for items in sentences], batch_first=True)
        word, slot, label, shape = padded.unbind(-1)
        batch = Items(word, slot, label, shape, label != STOP)
        scored = [(member, member.read_items(read, batch)) for member, read in panel]
        parents = _mean([scores.parents.log_softmax(-1) for _, scores in scored]).numpy()
        arcs = _mean([scores.arcs.sigmoid() for _, scores in scored]).numpy()
        chosen = [
            choose_arcs(items, parents[row, :size, :size], arcs[row, :size, :size])
            for row, (items, size) in enumerate(zip(sentences, map(len, sentences), strict=True))
        ]
        places = [(row, *pair) for row, (_, pairs, _) in enumerate(chosen) for pair in pairs]
        columns = torch.tensor(places, dtype=torch.long).view(-1, 3).unbind(1)
        roles = _mean([m.role_scores(scores, *columns).log_softmax(-1) for m, scores in scored])
        by_sentence = roles.split([len(pairs) for _, pairs, _ in chosen])
        return [
            _with_entity_spans(
                Sketch(items, self._roles.choose(items, pairs, size, own.numpy()), root)
            )
            for items, (root, pairs, size), own in zip(sentences, chosen, by_sentence, strict=True)
        ]


def _with_entity_spans(sketch: Sketch) -> Sketch:
    """An entity that was emitted by its name's first word takes the whole name."""
    for parent, role, child in sketch.arcs:
        entity, name = sketch.items[parent], sketch.items[child]
        if role == NAME and entity.words[0] in name.words:
            entity.words = name.words
    return sketch
