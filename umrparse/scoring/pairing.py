"""A predicted document beside its gold, checked to be of the same sentences."""

import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from textwrap import shorten

from umrparse.document import Document, Sentence
from umrparse.errors import InputError

_QUOTED_CHARACTERS = 50


@dataclass(frozen=True, slots=True)
class DocumentPair:
    """Raises `InputError`, naming the first sentence that differs, if the documents are unequal.

    Tokenisation, punctuation and case may differ, and a sentence may lack its words.
    `headings` holds the text above each predicted graph, if the prediction comes from a file.
    """

    name: str
    predicted: Document
    gold: Document
    headings: Sequence[str] = ()

    def __post_init__(self) -> None:
        predicted, gold = len(self.predicted.sentences), len(self.gold.sentences)
        counts = f"the prediction has {predicted} sentences and the gold {gold}"
        for number, (ours, theirs) in enumerate(self.sentences(), 1):
            if not _same_text(ours, theirs):
                reason = f"sentence {number} is {_opening(ours)} in the prediction"
                reason += f" and {_opening(theirs)} in the gold"
                raise InputError(reason if predicted == gold else f"{reason}; {counts}", self.name)
        if predicted != gold:
            unpaired = min(predicted, gold) + 1
            raise InputError(f"sentence {unpaired} has no counterpart: {counts}", self.name)

    def sentences(self) -> Iterator[tuple[Sentence, Sentence]]:
        return zip(self.predicted.sentences, self.gold.sentences, strict=False)


def _same_text(predicted: Sentence, gold: Sentence) -> bool:
    ours, theirs = predicted.words, gold.words
    return ours == theirs or not (ours and theirs) or _letters(ours) == _letters(theirs)


def _letters(words: list[str]) -> list[str]:
    return list(filter(str.isalnum, unicodedata.normalize("NFKC", "".join(words)).casefold()))


def _opening(sentence: Sentence) -> str:
    return repr(shorten(" ".join(sentence.words), _QUOTED_CHARACTERS))
