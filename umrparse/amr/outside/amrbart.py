"""AMRBART v2's conventions: what goes into the model, and how to read what comes out."""

import re
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from tokenizers import Tokenizer, decoders, models, pre_tokenizers

from umrparse.amr.outside.checkpoint import Checkpoint
from umrparse.amr.outside.repair import Kind, Symbol, plain_symbol
from umrparse.errors import ModelError

_SPACE = "Ġ"
_START, _END = "<AMR>", "</AMR>"
_OPEN_STRING, _CLOSE_STRING = "Ġ<lit>", "Ġ</lit>"
_DELIMITERS = (_OPEN_STRING, _CLOSE_STRING)
_AFTER_SENTENCE = ("</s>", _START, "<mask>", _END)
_REQUIRED = ("<s>", *_AFTER_SENTENCE, *_DELIMITERS, "Ġ<pointer:0>")
_MEANINGLESS = re.compile(r"<(?:/?s|pad|mask|/?AMR)>|Ġ<(?:pointer|stop|backr:.*)>")
_NUMBERED_ROLE = re.compile(r"Ġ:\w+[0-9]")
_PART = re.compile(r"(<pointer:[0-9]+>)|[()]|[^\s()]+")
_ENDS_OPEN_STRING = re.compile(r":[A-Za-z].*|[:(]|\)+")
_BYTES = decoders.ByteLevel()

# A word stays a list of pieces, so that a marker differs from text that spells the same.
Word = list[str]


class Amrbart:
    max_input = 400

    def __init__(self, checkpoint: Checkpoint) -> None:
        files = (str(checkpoint.file(name)) for name in ("vocab.json", "merges.txt"))
        # No merge leads to a marker, and none is declared, so users' text never yields one.
        self.tokenizer = Tokenizer(models.BPE.from_file(*files))
        self.tokenizer.pre_tokenizer = pre_tokenizers.ByteLevel(add_prefix_space=True)
        self._ids = self.tokenizer.get_vocab()
        if missing := [piece for piece in _REQUIRED if piece not in self._ids]:
            raise ModelError(
                f"{checkpoint.name} is neither AMRBART v2 (vocab.json lacks {missing[0]}) "
                "nor an amrlib parser (config.json lacks parse_amr)"
            )
        self.generation: dict[str, Any] = {
            "decoder_start_token_id": self._ids[_START],
            "eos_token_id": self._ids[_END],
            "num_beams": 5,
            "max_length": 1024,
        }

    def encode(self, text: str) -> list[int]:
        after = (self._ids[piece] for piece in _AFTER_SENTENCE)
        return [self._ids["<s>"], *self.tokenizer.encode(text).ids, *after]

    def decode(self, ids: Sequence[int]) -> Iterable[Symbol]:
        return read_pieces(self.tokenizer.id_to_token(number) or "<unk>" for number in ids)


def _words(pieces: Iterable[str]) -> Iterator[Word]:
    word: Word = []
    for piece in pieces:
        if _MEANINGLESS.fullmatch(piece):
            continue
        piece = f"{_SPACE}thing" if piece == "<unk>" else piece
        if word and _starts_word(word[-1], piece):
            yield word
            word = []
        word.append(piece)
    if word:
        yield word


def _starts_word(previous: str, piece: str) -> bool:
    after_number = _NUMBERED_ROLE.fullmatch(previous) is not None and piece != "-of"
    return piece.startswith(_SPACE) or previous in _DELIMITERS or after_number


def _text(word: Word) -> str:
    """Decodes a word at once, as one character may span pieces."""
    return str(_BYTES.decode(word)).strip()


def _take_string(words: deque[Word]) -> Symbol:
    """Up to its delimiter, a string may hold anything. Without one, a role or bracket ends it."""
    ends = (word[0] for word in words if word[0] in _DELIMITERS or "<pointer:" in word[0])
    closed = next(ends, None) == _CLOSE_STRING
    parts = []
    while words and words[0][0] not in _DELIMITERS:
        if not closed and (_ENDS_OPEN_STRING.fullmatch(_text(words[0])) or "<" in words[0][0]):
            break
        parts.append(_text(words.popleft()))
    return Symbol(Kind.STRING, "_".join(filter(None, parts)))


def read_pieces(pieces: Iterable[str]) -> Iterator[Symbol]:
    """The symbols of `( <pointer:0> go-02 :ARG0 <pointer:1> )`, given as vocabulary pieces."""
    words = deque(_words(pieces))
    while words:
        word = words.popleft()
        if word == [_OPEN_STRING]:
            yield _take_string(words)
        elif word != [_CLOSE_STRING]:
            text = _text(word)
            # A role outside the vocabulary is a colon and a word.
            if text == ":" and words and _text(words[0])[:1].isalpha():
                text += _text(words.popleft())
            for part in _PART.finditer(text):
                yield Symbol(Kind.LABEL, part[0]) if part[1] else plain_symbol(part[0])
