"""The syntax stage: sentences, syntactic words and Universal Dependencies."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise
from pathlib import Path

from umrparse.document import Document, Sentence
from umrparse.errors import InputError
from umrparse.shipped import WEIGHTS
from umrparse.syntax.boundaries import sentence_ends
from umrparse.syntax.layout import passages
from umrparse.syntax.regroup import split_sentence
from umrparse.syntax.tokens import check_sentence, check_text, line_at, split_token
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
        for passage in passages(text):
            chunks = [plain_form(token.text) for token in passage]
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


def _split(document: Document) -> Iterator[Sentence]:
    for number, sentence in enumerate(document.sentences, 1):
        if any(word.split() != [word] for word in sentence.words):
            reason = f"sentence {number} has a token that is empty or holds white space"
            raise InputError(reason, document.id)
        split = split_sentence(sentence, document.text)
        check_sentence(number, len(split.tokens), document.id, None)
        yield split
