"""The conventions of amrlib's `parse_xfm` models, which write graphs as text without variables."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import pairwise
from pathlib import Path
from typing import Any

from tokenizers import Tokenizer

from umrparse.amr.outside.checkpoint import Checkpoint, HubCheckpoint
from umrparse.amr.outside.repair import BARE_CONSTANT, Kind, Symbol, plain_symbol
from umrparse.errors import ModelError

_TOKENIZER_FILE = "tokenizer.json"
_PART = re.compile(
    r"""  "(?P<string>(?:(?!\s:[A-Za-z])[^"])*+)"
        | "(?P<unclosed>(?:(?!\s[:)])[^"])*+)
        | [()] | [^\s()"]++""",
    re.VERBOSE,
)
_SUFFIX = re.compile(r"_[0-9]+$")


def amrlib_settings(config: Mapping[str, Any]) -> Mapping[str, Any] | None:
    """What amrlib adds to a model's configuration. Its first T5 parser used the second key."""
    tasks = config.get("task_specific_params") or {}
    settings: Mapping[str, Any] | None
    settings = tasks.get("parse_amr") or tasks.get("translation_amr_to_text")
    return settings


def _tokenizer_file(checkpoint: Checkpoint, settings: Mapping[str, Any]) -> Path:
    """amrlib saves no tokenizer, and names the model whose tokenizer it uses."""
    if own := checkpoint.find(_TOKENIZER_FILE):
        return own
    base = settings.get("tok_name_or_path") or settings["model_name_or_path"]
    try:
        return (Checkpoint if Path(base).is_dir() else HubCheckpoint)(base).file(_TOKENIZER_FILE)
    except ModelError as error:
        advice = f"{checkpoint.name} needs a copy of its base model's {_TOKENIZER_FILE}"
        raise ModelError(f"{advice}: {error}") from error


class Amrlib:
    def __init__(
        self, checkpoint: Checkpoint, config: Mapping[str, Any], settings: Mapping[str, Any]
    ) -> None:
        self.tokenizer = Tokenizer.from_file(str(_tokenizer_file(checkpoint, settings)))
        self.tokenizer.no_truncation()
        self.tokenizer.no_padding()
        self.tokenizer.encode_special_tokens = True
        added = self.tokenizer.get_added_tokens_decoder()
        self._markers = {number for number, token in added.items() if token.special}
        self._unknown = self.tokenizer.get_vocab()["<unk>"]
        self.max_input = int(settings["max_in_len"])
        self.generation: dict[str, Any] = {
            "decoder_start_token_id": config["decoder_start_token_id"],
            "eos_token_id": config["eos_token_id"],
            "num_beams": 4,
            "max_length": int(settings["max_out_len"]),
            "early_stopping": True,
        }

    def encode(self, text: str) -> list[int]:
        """T5's vocabulary finds its markers even in plain text, and cannot spell them otherwise."""
        encoding = self.tokenizer.encode(text)
        pieces = zip(encoding.ids, encoding.special_tokens_mask, strict=True)
        return [n if frames or n not in self._markers else self._unknown for n, frames in pieces]

    def decode(self, ids: Sequence[int]) -> Iterable[Symbol]:
        return read_serialised(self.tokenizer.decode(ids))


def read_serialised(text: str) -> Iterator[Symbol]:
    """The symbols of `( want-01 :ARG0 ( boy_0 ) :ARG1 boy_0 )`, where a concept is its label."""
    symbols = [
        Symbol(Kind.STRING, part[part.lastgroup]) if part.lastgroup else plain_symbol(part[0])
        for part in _PART.finditer(text)
    ]
    if [symbol.kind for symbol in symbols[:2]] == [Kind.WORD, Kind.ROLE]:
        symbols.insert(0, Symbol(Kind.OPEN))
    pairs = list(pairwise([Symbol(Kind.CLOSE), *symbols]))
    defined = {symbol for before, symbol in pairs if before.kind is Kind.OPEN}
    for before, symbol in pairs:
        if symbol.kind is not Kind.WORD or (before.kind is Kind.ROLE and _is_constant(symbol.text)):
            yield symbol
        elif before.kind in (Kind.OPEN, Kind.ROLE):
            yield Symbol(Kind.LABEL, symbol.text)
            if before.kind is Kind.OPEN or symbol not in defined:
                defined.add(symbol)
                yield Symbol(Kind.WORD, _SUFFIX.sub("", symbol.text))


def _is_constant(word: str) -> bool:
    return word[0].isdigit() or BARE_CONSTANT.fullmatch(word) is not None
