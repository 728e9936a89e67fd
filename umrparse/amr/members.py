"""Runs the shipped AMR parsers, each alone or in a panel that pools its probabilities."""

import json
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch
from safetensors import safe_open
from torch import Tensor

from umrparse.amr.decoding import RoleChooser, choose_arcs
from umrparse.amr.emission import Emitter, Panels, mean
from umrparse.amr.lexicon import shipped_lexicon
from umrparse.amr.network import DESIGNS, Items, Member
from umrparse.amr.sketch import NAME, Item, Sketch, to_graph
from umrparse.amr.vocabulary import MAX_SLOTS, STOP, Vocabulary
from umrparse.document import Token
from umrparse.encoder.encoder import length_batches, pad_words
from umrparse.encoder.precision import CPU_TYPE, load_network
from umrparse.graph import Graph
from umrparse.shipped import WEIGHTS

MEMBERS = WEIGHTS / "amr-members.safetensors"
_BATCH_WORDS = 600


class Members:
    def __init__(self, path: Path = MEMBERS) -> None:
        with safe_open(path, "pt") as file:
            labels = json.loads(file.metadata()["vocabulary"])
        self._vocabulary = Vocabulary(**labels, lexicon=shipped_lexicon())
        self._roles = RoleChooser(self._vocabulary)
        self._members = {name: Member(design, self._vocabulary) for name, design in DESIGNS.items()}
        load_network(torch.nn.ModuleDict(self._members), path)

    @torch.inference_mode()
    def parse(
        self, sentences: Sequence[Sequence[Token]], states: Sequence[Tensor], panels: Panels
    ) -> list[dict[str, Graph]]:
        """For each sentence, the aligned AMR of each panel."""
        parses: list[dict[str, Graph]] = [{} for _ in sentences]
        needed = {name: self._members[name] for names in panels.values() for name in names}
        for indices in length_batches([len(words) for words in sentences], _BATCH_WORDS):
            batch = [sentences[index] for index in indices]
            packed = torch.cat([states[index] for index in indices]).to(CPU_TYPE)
            padded, mask = pad_words(packed, [len(words) for words in batch])
            read = {name: member.read_words(padded, mask) for name, member in needed.items()}
            words = {name: own[mask] for name, own in read.items()}
            for title, items in (
                Emitter(needed, self._vocabulary, batch, words).items(panels).items()
            ):
                panel = [(needed[name], read[name]) for name in panels[title]]
                for index, sketch in zip(indices, self._connect(panel, items), strict=True):
                    parses[index][title] = to_graph(sketch)
        return parses

    def _as_tensors(self, sentences: list[list[Item]]) -> Items:
        padded = np.zeros((len(sentences), max(map(len, sentences)), 4), dtype=np.int64)
        for row, items in zip(padded, sentences, strict=True):
            rows: list[tuple[int, int, int, int]] = []
            for item in items:
                slot = rows[-1][1] + 1 if rows and rows[-1][0] == item.words[0] else 0
                rows.append(
                    (item.words[0], slot % MAX_SLOTS, *self._vocabulary.describe(item.label))
                )
            row[: len(rows)] = rows
        words, slots, labels, shapes = torch.from_numpy(padded).unbind(-1)
        return Items(words, slots, labels, shapes, labels != STOP)

    def _connect(
        self, panel: list[tuple[Member, Tensor]], sentences: list[list[Item]]
    ) -> list[Sketch]:
        batch = self._as_tensors(sentences)
        scored = [(member, member.read_items(read, batch)) for member, read in panel]
        parents = mean([scores.parents.log_softmax(-1) for _, scores in scored]).numpy()
        arcs = mean([scores.arcs.sigmoid() for _, scores in scored]).numpy()
        skeletons = [
            choose_arcs(
                items,
                parents[row, : len(items), : len(items)],
                arcs[row, : len(items), : len(items)],
            )
            for row, items in enumerate(sentences)
        ]
        places = [(row, *pair) for row, own in enumerate(skeletons) for pair in own.pairs]
        columns = torch.from_numpy(np.array(places, dtype=np.int64).reshape(-1, 3)).unbind(1)
        roles = mean([m.role_scores(scores, *columns).log_softmax(-1) for m, scores in scored])
        by_sentence = roles.split([len(own.pairs) for own in skeletons])
        return [
            _with_entity_spans(
                Sketch(items, self._roles.choose(items, own, scores.numpy()), own.root)
            )
            for items, own, scores in zip(sentences, skeletons, by_sentence, strict=True)
        ]


def _with_entity_spans(sketch: Sketch) -> Sketch:
    """An entity that was emitted by its name's first word takes the whole name."""
    for parent, role, child in sketch.arcs:
        entity, name = sketch.items[parent], sketch.items[child]
        if role == NAME and entity.words[0] in name.words:
            entity.words = name.words
    return sketch
