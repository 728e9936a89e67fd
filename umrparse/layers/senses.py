"""A WordNet sense for each content word."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import groupby
from pathlib import Path

import torch
from torch import Tensor

from umrparse.discourse.mentions import head_word
from umrparse.document import Sentence
from umrparse.layers.contexts import target_states
from umrparse.layers.disambiguation import SENSE_MODEL, Disambiguator, SenseModel
from umrparse.layers.inventory import Floats, Target
from umrparse.layers.nodes import word_nodes
from umrparse.layers.results import WordSense
from umrparse.layers.syntagnet import read_syntagnet
from umrparse.layers.tree import Tree
from umrparse.layers.wordnet import open_wordnet

PARTS_OF_SPEECH = {"NOUN": "n", "VERB": "v", "ADJ": "a", "ADV": "r"}
_LONGEST_COMPOUND = 4
# Sentences are projected this many at a time, which bounds the memory.
_SLICE = 128


class SenseTagger:
    def __init__(self, wordnet: Path | None = None, syntagnet: Path | None = None) -> None:
        self._wordnet = open_wordnet(wordnet)
        model = SenseModel.load(SENSE_MODEL)
        self.inventory = model.inventory()
        collocations = read_syntagnet(syntagnet, self.inventory) if syntagnet else None
        self.disambiguator = Disambiguator(model, collocations)
        self._projections = torch.from_numpy(model.projection).float().chunk(2)
        self._bias = torch.from_numpy(model.bias)
        self._description = lru_cache(maxsize=None)(self._describe)

    def queries(self, states: Sequence[Tensor], targets: Sequence[Target]) -> Floats:
        words, sentences = map(torch.matmul, target_states(states, targets), self._projections)
        return (words + sentences[[target.sentence for target in targets]] + self._bias).numpy()

    def tag(
        self, sentences: Sequence[Sentence], states: Sequence[Tensor]
    ) -> Iterator[tuple[WordSense, ...]]:
        """The senses of each sentence."""
        for start in range(0, len(sentences), _SLICE):
            part = sentences[start : start + _SLICE]
            targets = [t for n, sentence in enumerate(part) for t in self._targets(n, sentence)]
            queries = self.queries(states[start : start + _SLICE], targets)
            chosen = zip(targets, self.disambiguator.choose(queries, targets), strict=True)
            found = {n: list(group) for n, group in groupby(chosen, lambda pair: pair[0].sentence)}
            for number, sentence in enumerate(part):
                nodes = word_nodes(sentence)
                yield tuple(
                    WordSense(
                        target.words,
                        nodes.get(head_word(target.words, sentence.tokens)),
                        *description,
                        round(confidence, 3),
                    )
                    for target, (sense, confidence) in found.get(number, ())
                    if (description := self._description(sense))
                )

    def _describe(self, sense: int) -> tuple[str, str, str, str] | None:
        key = self.inventory.keys[sense]
        synset = self._wordnet.synset_of(key)
        return (key, synset.name(), synset.lexname(), synset.definition()) if synset else None

    def _targets(self, number: int, sentence: Sentence) -> list[Target]:
        """From right to left, so that a compound's head claims the words before it."""
        tree, targets, claimed = Tree(sentence.tokens), [], set[int]()
        particles = {w for w, token in enumerate(tree.words) if token.deprel == "compound:prt"}
        for word in reversed(range(len(tree.words))):
            part_of_speech = PARTS_OF_SPEECH.get(tree.words[word].upos)
            if part_of_speech is None or word in claimed or word in particles:
                continue
            for words, lemma in self._readings(tree, word, part_of_speech):
                if senses := self.inventory.senses(lemma, part_of_speech):
                    targets.append(Target(number, words, senses))
                    claimed.update(words)
                    break
        return targets[::-1]

    def _readings(
        self, tree: Tree, word: int, part_of_speech: str
    ) -> Iterator[tuple[tuple[int, ...], str]]:
        """The entries that a word may be part of, the longest first."""
        form, lemma = tree.words[word].text.lower(), tree.lemmas[word]
        for particle in tree.below(word, "compound:prt"):
            yield tuple(sorted((word, particle))), f"{lemma}_{tree.lemmas[particle]}"
        modifiers = tree.below(word, "compound", "amod") if part_of_speech == "n" else []
        for first in range(max(0, word + 1 - _LONGEST_COMPOUND), word) if modifiers else ():
            if any(first <= modifier < word for modifier in modifiers):
                before = "_".join(token.text.lower() for token in tree.words[first:word])
                for last in (lemma, form):
                    yield tuple(range(first, word + 1)), f"{before}_{last}".replace("_-_", "-")
        yield from (((word,), lemma), ((word,), form))
        yield (word,), self._wordnet.morphy(form, part_of_speech) or form
