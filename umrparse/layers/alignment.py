"""Aligns a verb's WordNet senses to its PropBank rolesets, by their descriptions alone."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from scipy import sparse

from umrparse.layers.disambiguation import SENSE_MODEL, SenseModel
from umrparse.layers.inventory import Floats
from umrparse.layers.pagerank import PageRank
from umrparse.layers.propbank import Roleset, propbank
from umrparse.layers.wordnet import open_wordnet

# Words that descriptions of all kinds use, and that WordNet happens to have.
_EMPTY_WORDS = frozenset(
    {"a", "an", "as", "at", "be", "by", "have", "in", "it", "not", "on", "one", "or", "thing"}
    | {"entity", "agent", "someone", "somebody", "cause", "make"}
)


@dataclass(frozen=True, slots=True)
class Alignment:
    """`overlap` and `pagerank` are cosines, and `score` is their mean."""

    roleset: str
    meaning: str
    key: str
    synset: str
    gloss: str
    overlap: float
    pagerank: float
    score: float


def _cosines(rows: sparse.csr_array, split: int) -> Floats:
    """Of each row before `split` with each of the rest."""
    products = (rows @ rows.T).toarray()
    lengths = np.maximum(np.sqrt(products.diagonal()), 1e-9)
    cosines: Floats = (products / lengths / lengths[:, None])[:split, split:]
    return cosines


class SenseAligner:
    def __init__(self, wordnet: Path | None = None) -> None:
        self._wordnet = open_wordnet(wordnet)
        model = SenseModel.load(SENSE_MODEL)
        self._inventory, self._frequencies = model.inventory(), model.frequencies
        self._pagerank = PageRank(model.edges, self._inventory.synset_count)
        self._rolesets: dict[str, list[Roleset]] = defaultdict(list)
        for roleset in propbank().rolesets.values():
            for word in {word for word, kind in roleset.aliases if kind in "vm"}:
                self._rolesets[word].append(roleset)

    def align(self, verb: str) -> Iterator[Alignment]:
        """For each sense of `verb`, the likest of its rolesets, unless none is like it at all."""
        keys = (self._inventory.keys[sense] for sense in self._inventory.senses(verb, "v"))
        senses = [(key, synset) for key in keys if (synset := self._wordnet.synset_of(key))]
        candidates = self._rolesets.get(verb)
        if not senses or not candidates:
            return
        texts = [
            [s.definition(), *(name for own in (s, *s.hypernyms()) for name in own.lemma_names())]
            for _, s in senses
        ]
        texts += [[roleset.meaning, *roleset.roles.values()] for roleset in candidates]
        bags = [self._lemmas(" ".join(text)) - {verb} for text in texts]
        overlaps = _cosines(self._incidence(bags), len(senses))
        ranks = _cosines(self._pagerank.walk(self._seeds(bags)), len(senses))
        for (key, synset), overlap, rank in zip(senses, overlaps, ranks, strict=True):
            best = int(np.argmax(overlap + rank))
            scores = overlap[best], rank[best], (overlap[best] + rank[best]) / 2
            if scores[-1] > 0 or len(candidates) == 1:
                yield Alignment(
                    *(candidates[best].name, candidates[best].meaning),
                    *(key, synset.name(), synset.definition()),
                    *(round(float(score), 3) for score in scores),
                )

    def _lemmas(self, text: str) -> set[str]:
        words = set(re.findall("[a-z]+", text.lower())) - _EMPTY_WORDS
        lemmas = (self._wordnet.morphy(word, "v") or self._wordnet.morphy(word) for word in words)
        return set(filter(None, lemmas)) - _EMPTY_WORDS

    @staticmethod
    def _incidence(bags: Sequence[set[str]]) -> sparse.csr_array:
        lemmas = sorted(set().union(*bags))
        return sparse.csr_array([[float(lemma in bag) for lemma in lemmas] for bag in bags])

    def _seeds(self, bags: Sequence[set[str]]) -> sparse.csr_array:
        """Each word's mass is shared among its senses by their frequency."""
        seeds = sparse.dok_array((len(bags), self._pagerank.size), dtype=np.float32)
        for row, bag in enumerate(bags):
            for lemma in sorted(bag):
                senses = [s for kind in "nvar" for s in self._inventory.senses(lemma, kind)]
                counts = np.exp(self._frequencies[senses])
                for sense, count in zip(senses, counts / counts.sum(), strict=True):
                    seeds[row, self._inventory.synsets[sense]] += count
        return seeds.tocsr()
