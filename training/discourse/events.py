"""Train the event tagger: aspect from our labels, and what is human from GUM."""

import torch
from torch import Tensor
from torch.nn import functional

from training.discourse.corpora import model_labelled
from training.discourse.fitting import fit
from training.readers.gum import mentions
from training.readers.treebanks import gum_documents, sentence_rows
from training.states import document_states
from umrparse.discourse.events import ASPECTS, TAGGER, tagger_network
from umrparse.links import Position
from umrparse.syntax.words import split_words

_HUMAN_KINDS = ("person", "organization")


def _aspect_examples() -> list[tuple[Tensor, Tensor]]:
    return [
        (
            torch.cat(document.states),
            torch.tensor(
                [
                    ASPECTS.index(document.aspects.get(Position(number, word), "none"))
                    for number, sentence in enumerate(document.sentences)
                    for word in range(len(sentence.tokens))
                ]
            ),
        )
        for document in model_labelled("train")
    ]


def _human_examples() -> list[tuple[Tensor, Tensor]]:
    examples = []
    for conllu in gum_documents("train").values():
        sentences = sentence_rows(conllu)
        split = [[split_words(row[1]) for row in rows] for rows in sentences]
        states = document_states([[word for words in own for word in words] for own in split])
        heads = [
            (
                states[number][sum(map(len, split[number][: mention.head]))],
                mention.kind in _HUMAN_KINDS,
            )
            for number, rows in enumerate(sentences)
            for mention in mentions(rows)
        ]
        examples.append(
            (torch.stack([state for state, _ in heads]), torch.tensor([h for _, h in heads]))
        )
    return examples


def train() -> None:
    network = tagger_network()

    def loss_of(example: tuple[Tensor, Tensor]) -> Tensor:
        states, gold = example
        scores = network(states).float()
        if gold.dtype == torch.bool:
            return functional.binary_cross_entropy_with_logits(
                scores[:, -1], gold.float(), reduction="sum"
            )
        return functional.cross_entropy(scores[:, :-1], gold, reduction="sum", label_smoothing=0.01)

    fit(network, loss_of, [_aspect_examples() + _human_examples()] * 4, TAGGER, rate=1e-3)
