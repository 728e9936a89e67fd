"""Words to RoBERTa's pieces, in windows that fit the encoder."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from tokenizers import Tokenizer

from umrparse.syntax.words import plain_form

START, END = 0, 2
# A longer word, such as a URL, is represented by its first and last pieces.
MAX_WORD_PIECES = 12
MAX_WINDOW_PIECES = 256
_ATTACHED = frozenset({"n't", "'s", "'m", "'d", "'re", "'ve", "'ll", *".,;:!?)%"})


@dataclass(frozen=True, slots=True)
class Window:
    """Consecutive words of a sentence. `ids` has the start and end markers; `sizes` has not."""

    ids: list[int]
    sizes: list[int]


class PieceTokenizer:
    def __init__(self, path: Path) -> None:
        self._tokenizer = Tokenizer.from_file(str(path))
        # Text such as "<mask>" stays text.
        self._tokenizer.encode_special_tokens = True
        self._pieces = lru_cache(maxsize=100_000)(self._word_pieces)

    def _word_pieces(self, word: str) -> list[int]:
        form = plain_form(word)
        spaced = form if form in _ATTACHED else f" {form}"
        ids: list[int] = self._tokenizer.encode(spaced, add_special_tokens=False).ids
        half = MAX_WORD_PIECES // 2
        return ids if len(ids) <= MAX_WORD_PIECES else ids[:half] + ids[-half:]

    def windows(self, words: Sequence[str]) -> list[Window]:
        """Every word falls in exactly one window; most sentences need only one."""
        pieces = [self._pieces(word) for word in words]
        total = sum(map(len, pieces))
        even_share = total / -(-total // MAX_WINDOW_PIECES)
        windows = [Window([START], [])]
        for ids in pieces:
            if len(windows[-1].ids) > even_share:
                windows.append(Window([START], []))
            windows[-1].ids.extend(ids)
            windows[-1].sizes.append(len(ids))
        for window in windows:
            window.ids.append(END)
        return windows
