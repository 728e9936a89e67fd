"""The words that a document-level parser links, with the features of words and of their pairs."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from zlib import crc32

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from umrparse.amr.lexicon import shipped_lexicon
from umrparse.amr.names import name_parts
from umrparse.document import Sentence, Token
from umrparse.links import Position
from umrparse.syntax.words import plain_form

Indices = NDArray[np.int64]
EVENT, ENTITY, TIME = "event", "entity", "time"
FEATURE_BUCKETS = 1024
WORD_FEATURES = 8
PAIR_FEATURES = 40
NO_UNIT = -1
_SENTENCE_GAPS = np.array([0, 1, 2, 3, 5, 9])
_UNIT_GAPS = np.array([-9, -5, -3, -2, -1, 1, 2, 3, 5, 8, 14, 30, 64])
_NAME_PARTS = ("flat", "compound", "amod", "nummod")
_PRONOUNS = {
    form: forms[0]
    for forms in map(
        str.split,
        (
            *("i me my mine myself", "we us our ours ourselves", "you your yours yourself"),
            *("he him his himself", "she her hers herself", "it its itself"),
            "they them their theirs themselves",
        ),
    )
    for form in forms
}
# The columns of `Units.keys`. Equal texts have equal numbers, and 0 is no text.
SENTENCE, WORD, HEAD, GRANDHEAD, QUOTATION, LEMMA, PHRASE, FIRST, LAST, INITIALS, NUMBER = range(11)


@dataclass(frozen=True, slots=True)
class Units:
    """Chosen words of a document, in reading order."""

    positions: list[Position]
    kinds: NDArray[np.str_]
    states: Tensor
    features: Tensor
    keys: Indices

    def __len__(self) -> int:
        return len(self.positions)

    def nearby(self, before: int, after: int, among: NDArray[np.bool_] | None = None) -> Indices:
        """For each unit, the nearest ones `among` those before it and after it in its sentence."""
        own = np.arange(len(self))
        pool = own if among is None else own[among]
        earlier = np.searchsorted(pool, own)[:, None] - np.arange(1, before + 1)
        later = np.searchsorted(pool, own, side="right")[:, None] + np.arange(after)
        places = np.hstack([earlier, later])
        found = np.append(pool, NO_UNIT)[np.where((places >= 0) & (places < len(pool)), places, -1)]
        sentence = self.keys[:, SENTENCE]
        return np.where(sentence[found] <= sentence[:, None], found, NO_UNIT)

    def earlier_with_same(self, column: int, count: int) -> Indices:
        """For each unit, the last ones that share a key with it, however far back."""
        keys = self.keys[:, column]
        order = np.argsort(keys, kind="stable")
        places = np.argsort(order)[:, None] - np.arange(1, count + 1)
        found = order[places.clip(0)]
        return np.where(
            (places >= 0) & (keys[found] == keys[:, None]) & (keys[found] > 0), found, NO_UNIT
        )

    def pair_features(self, rows: Indices, others: Indices) -> Tensor:
        """`PAIR_FEATURES` flags for each pair of units."""
        a, b = self.keys[rows].T, self.keys[others].T

        def same(ours: int, theirs: int) -> NDArray[np.bool_]:
            equal: NDArray[np.bool_] = (a[ours] == b[theirs]) & (a[ours] > 0)
            return equal

        flags = np.zeros((len(rows), PAIR_FEATURES), dtype=np.bool_)
        columns = [
            *(same(key, key) for key in (HEAD, QUOTATION, LEMMA, PHRASE, FIRST, LAST, NUMBER)),
            *(same(key, WORD) for key in (HEAD, GRANDHEAD)),
            *(same(WORD, key) for key in (HEAD, GRANDHEAD)),
            same(INITIALS, PHRASE) | same(PHRASE, INITIALS),
            same(PHRASE, LAST) | same(PHRASE, FIRST),
            same(LAST, PHRASE) | same(FIRST, PHRASE),
            same(LEMMA, LAST) | same(LAST, LEMMA),
            same(LEMMA, LEMMA)
            & (a[FIRST] != a[LAST])
            & (b[FIRST] != b[LAST])
            & ~same(FIRST, FIRST),
            same(LEMMA, LEMMA) & same(NUMBER, NUMBER),
            (a[QUOTATION] > 0) & (b[QUOTATION] > 0),
            b[SENTENCE] == 0,
        ]
        flags[:, : len(columns)] = np.stack(columns, axis=1)
        pairs, start = np.arange(len(rows)), len(columns)
        flags[pairs, start + np.searchsorted(_SENTENCE_GAPS, a[SENTENCE] - b[SENTENCE])] = True
        start += len(_SENTENCE_GAPS) + 1
        flags[pairs, start + np.searchsorted(_UNIT_GAPS, rows - others)] = True
        return torch.from_numpy(flags)


def merge_candidates(*groups: Indices) -> Indices:
    """The rows of `groups` side by side, each unit once."""
    merged = np.sort(np.hstack(groups), axis=1)[:, ::-1].copy()
    merged[:, 1:][merged[:, 1:] == merged[:, :-1]] = NO_UNIT
    return merged


@lru_cache(maxsize=4096)
def _bucket(slot: int, value: str) -> int:
    return crc32(f"{slot} {value}".encode()) % FEATURE_BUCKETS


def _quotations(sentences: Sequence[Sentence]) -> Iterator[list[int]]:
    """For each word, the number of the quotation that it stands in, or 0."""
    count, inside = 0, False
    for sentence in sentences:
        numbers = []
        for index, word in enumerate(sentence.words):
            if plain_form(word) == '"':
                # A mark at either end of a sentence shows its side, which mends a missing one.
                inside = index == 0 or (not inside and index < len(sentence.tokens) - 1)
                count += inside
            numbers.append(count * inside)
        yield numbers


def _phrase(words: Sequence[Token], index: int, dependents: list[int]) -> list[str]:
    """The word with the modifiers that tell it from others, and "Spain" for "Spanish"."""
    parts = sorted([index, *(i for i in dependents if words[i].deprel in _NAME_PARTS)])
    texts = [words[i].text for i in parts]
    if words[index].text[0].isupper():
        texts = list(name_parts(texts, shipped_lexicon()))
    return [_PRONOUNS.get(text, text) for text in (text.lower().replace(".", "") for text in texts)]


def make_units(
    sentences: Sequence[Sentence], states: Sequence[Tensor], chosen: Sequence[Mapping[int, str]]
) -> Units:
    """`chosen` has, for each sentence, the kind of each word that becomes a unit."""
    numbers = {"": 0}
    positions, kinds, features, keys = [], [], [], []
    start = 1
    for number, (sentence, quotations) in enumerate(
        zip(sentences, _quotations(sentences), strict=True)
    ):
        words = sentence.tokens
        dependents: dict[int | None, list[int]] = {}
        for index, word in enumerate(words):
            dependents.setdefault(word.head, []).append(index)
        for index, kind in sorted(chosen[number].items()):
            word, below = words[index], dependents.get(index, [])
            phrase = _phrase(words, index, below)
            pronoun = _PRONOUNS.get(word.text.lower(), "")
            plural = word.feats.get("Number", "")
            determiner = next((words[i].lemma for i in below if words[i].deprel == "det"), "")
            initials = "".join(part[:1] for part in phrase) if len(phrase) > 1 else ""
            lemma = pronoun or word.lemma.lower()
            texts = (lemma, " ".join(phrase), phrase[0], phrase[-1], initials, plural)
            lineage = [index, word.head, None if word.head is None else words[word.head].head]
            positions.append(Position(number, index))
            kinds.append(kind)
            keys.append(
                [
                    number,
                    *(0 if place is None else start + place for place in lineage),
                    quotations[index],
                    *(numbers.setdefault(text, len(numbers)) for text in texts),
                ]
            )
            values = [kind, word.xpos, word.deprel, pronoun, plural, determiner.lower()]
            values += [str(quotations[index] > 0), str(min(number, 2))]
            features.append([_bucket(slot, value) for slot, value in enumerate(values)])
        start += len(words)
    rows = [own[sorted(kept)] for own, kept in zip(states, chosen, strict=True)]
    return Units(
        positions,
        np.array(kinds, dtype=np.str_),
        torch.cat(rows),
        torch.tensor(features, dtype=torch.long).view(-1, WORD_FEATURES),
        np.array(keys, dtype=np.int64).reshape(-1, NUMBER + 1),
    )
