"""The calls to UDPipe 1."""

from collections.abc import Sequence
from itertools import accumulate
from pathlib import Path
from typing import Any

from ufal import udpipe

from umrparse.document import Token
from umrparse.errors import ModelError
from umrparse.syntax.features import read_features, write_features
from umrparse.syntax.words import plain_form

# A beam of 3 is as accurate as the default of 5, and 1.4 LAS points better than none.
PARSER_OPTIONS = "beam_search=3"


class UdModel:
    def __init__(self, path: Path) -> None:
        self._path = path
        self._model = udpipe.Model.load(str(path))
        if self._model is None:
            raise ModelError(f"{path}: not a UDPipe 1 model")

    def sentence_ends(self, chunks: Sequence[str]) -> set[int]:
        """How many of the space-separated `chunks` stand before each end that the model finds."""
        tokenizer = self._model.newTokenizer("normalized_spaces")
        if tokenizer is None:
            raise ModelError(f"{self._path}: the model has no tokenizer, so it cannot read text")
        tokenizer.setText(" ".join(chunks))
        # Counting characters holds for models with multiword tokens too.
        lengths = []
        while tokenizer.nextSentence(sentence := udpipe.Sentence()):
            lengths.append(len(sentence.getText().replace(" ", "")))
        ends = set(accumulate(lengths))
        return {n for n, offset in enumerate(accumulate(map(len, chunks)), 1) if offset in ends}

    def annotate(self, tokens: Sequence[Token]) -> list[Token]:
        """The tokens with whatever they lack of lemmas, tags, features and a tree."""
        has_tree = all(token.deprel for token in tokens)
        has_features = any(token.feats for token in tokens)
        if has_tree and has_features and all(t.lemma and t.upos and t.xpos for t in tokens):
            return list(tokens)
        sentence = udpipe.Sentence()
        for token in tokens:
            sentence.addWord(plain_form(token.text))
        self._run(self._model.tag, sentence, "")
        # Indexing gives the sentence's own words, where iterating would give copies.
        words = [sentence.words[index + 1] for index in range(len(tokens))]
        for token, word in zip(tokens, words, strict=True):
            _keep_given_tags(token, word, has_features)
        if not has_tree:
            self._run(self._model.parse, sentence, PARSER_OPTIONS)
        return [_annotated(*pair, has_tree) for pair in zip(tokens, words, strict=True)]

    def _run(self, step: Any, sentence: Any, options: str) -> None:
        error = udpipe.ProcessingError()
        if not step(sentence, options, error):
            raise ModelError(f"{self._path}: {error.message}")


def _keep_given_tags(token: Token, word: Any, has_features: bool) -> None:
    if has_features or (token.upos and token.upos != word.upostag):
        word.feats = write_features(token.feats)
    if token.lemma:
        word.lemma = token.lemma
    if token.upos:
        word.upostag = token.upos
    if token.xpos:
        word.xpostag = token.xpos


def _annotated(token: Token, word: Any, has_tree: bool) -> Token:
    return Token(
        token.text,
        token.start,
        token.end,
        word.lemma or token.text,
        word.upostag,
        word.xpostag,
        read_features(word.feats),
        token.head if has_tree else (word.head - 1 if word.head > 0 else None),
        token.deprel if has_tree else word.deprel,
    )
