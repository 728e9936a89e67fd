"""The syntax stage: sentences, syntactic words and Universal Dependencies."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise
from pathlib import Path

from umrparse.document import Document, Sentence, Token
from umrparse.errors import InputError
from umrparse.limits import MAX_DOCUMENT_SENTENCES
from umrparse.shipped import WEIGHTS
from umrparse.syntax.boundaries import sentence_ends
from umrparse.syntax.layout import passages
from umrparse.syntax.regroup import split_sentence
from umrparse.syntax.tokens import check_sentence, check_stretch, check_text, line_at, split_token
from umrparse.syntax.udpipe import UdModel
from umrparse.syntax.words import plain_form


class Analyser:
    def __init__(self, model_path: Path | None = None) -> None:
        self._model = UdModel(model_path or WEIGHTS / "english.udpipe")

    def analyse(self, document: Document) -> Document:
        """A new document over syntactic words, each with its UD.

        A document without sentences is running text. `regroup.restore_tokens` leads back to the
        tokens of any other.
        """
        sentences = list(_split(document) if document.sentences else self.segment(document))
        for sentence in sentences:
            sentence.tokens = self._model.annotate(sentence.tokens)
        return replace(document, sentences=sentences)

    def segment(self, document: Document) -> Iterator[Sentence]:
        """The sentences of the document's running text, as words without UD."""
        text, source = document.text or "", document.id or "text"
        check_text(text, source)
        number = 0
        for passage, ends in _surveyed(text, source):
            if ends is None:
                chunks = _chunks(passage)
                ends = sentence_ends(chunks, self._model.sentence_ends(chunks))
            for start, end in pairwise([0, *ends]):
                words = [word for token in passage[start:end] for word in split_token(token, text)]
                number += 1
                try:
                    check_sentence(number, len(words), source, None)
                except InputError as error:
                    line = line_at(text, words[0].start or 0)
                    raise InputError(error.reason, source, line) from None
                yield Sentence(words)


def _chunks(passage: list[Token]) -> list[str]:
    return [plain_form(token.text) for token in passage]


def _surveyed(text: str, source: str) -> list[tuple[list[Token], list[int] | None]]:
    """Each passage, with its sentence ends if the spelling settles them all.

    The model is slow, so a text that is past a limit whatever it says is refused without it.
    """
    surveyed: list[tuple[list[Token], list[int] | None]] = []
    fewest = 0
    for passage in passages(text):
        chunks = _chunks(passage)
        certain = sentence_ends(chunks, ())
        if fewest + len(certain) > MAX_DOCUMENT_SENTENCES:
            first = passage[[0, *certain][MAX_DOCUMENT_SENTENCES - fewest]]
            check_sentence(MAX_DOCUMENT_SENTENCES + 1, 0, source, line_at(text, first.start or 0))
        fewest += len(certain)
        possible = sentence_ends(chunks, range(len(chunks) + 1))
        for start, end in pairwise([0, *possible]):
            check_stretch(passage[start:end], text, source)
        surveyed.append((passage, certain if certain == possible else None))
    return surveyed


def _split(document: Document) -> Iterator[Sentence]:
    for number, sentence in enumerate(document.sentences, 1):
        if any(word.split() != [word] for word in sentence.words):
            reason = f"sentence {number} has a token that is empty or holds white space"
            raise InputError(reason, document.id)
        split = split_sentence(sentence, document.text)
        check_sentence(number, len(split.tokens), document.id, None)
        yield split
