"""Loads a sequence-to-sequence parser with `transformers`, and runs it."""

import json
import pickle
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import torch
from torch.nn.utils.rnn import pad_sequence

from umrparse.amr.outside.amrbart import Amrbart
from umrparse.amr.outside.amrlib import Amrlib, amrlib_settings
from umrparse.amr.outside.checkpoint import Checkpoint, as_model_error
from umrparse.amr.outside.plain_text import plain_text
from umrparse.amr.outside.repair import build_graph
from umrparse.document import Token
from umrparse.errors import ModelError
from umrparse.graph import Graph

_WEIGHTS = ("model.safetensors", "pytorch_model.bin")
# Each beam keeps the decoder's states for its whole output, so batches stay small.
_BATCH_SENTENCES = 8
_BATCH_PIECES = 512


def _transformers(name: str) -> Any:
    try:
        import transformers
    except ImportError as error:
        advice = "pip install 'umrparse[seq2seq]'"
        raise ModelError(f"{name} needs the transformers package: {advice}") from error
    return transformers


@contextmanager
def _quiet(logging: Any) -> Iterator[None]:
    """Holds back the progress bar and the report that `transformers` prints as it loads."""
    verbosity, progress = logging.get_verbosity(), logging.is_progress_bar_enabled()
    logging.set_verbosity_error()
    logging.disable_progress_bar()
    try:
        yield
    finally:
        logging.set_verbosity(verbosity)
        if progress:
            logging.enable_progress_bar()


def _notation(checkpoint: Checkpoint) -> Amrbart | Amrlib:
    config = json.loads(checkpoint.file("config.json").read_bytes())
    if settings := amrlib_settings(config):
        return Amrlib(checkpoint, config, settings)
    if config.get("model_type") != "bart" or not checkpoint.find("vocab.json"):
        raise ModelError(
            f"{checkpoint.name} is neither AMRBART v2 (a BART with its own vocab.json) "
            "nor an amrlib parser (config.json lacks parse_amr)"
        )
    return Amrbart(checkpoint)


def _network(transformers: Any, checkpoint: Checkpoint) -> Any:
    weights = checkpoint.file(*_WEIGHTS)
    try:
        with _quiet(transformers.logging):
            network, report = transformers.AutoModelForSeq2SeqLM.from_pretrained(
                weights.parent,
                local_files_only=True,
                trust_remote_code=False,
                weights_only=True,
                # Left to the configuration, this could name code to fetch from the hub.
                attn_implementation="eager",
                dtype=torch.float32,
                output_loading_info=True,
            )
    except pickle.UnpicklingError as error:
        raise ModelError(f"{weights} is damaged or holds more than weights") from error
    # `transformers` would fill the gaps with random numbers.
    if missing := report["missing_keys"]:
        raise ModelError(f"{weights} lacks {len(missing)} of its weights, such as {min(missing)}")
    return network


def _batches(inputs: dict[int, list[int]]) -> Iterator[list[int]]:
    """Keys of inputs of similar length."""
    waiting = sorted(inputs, key=lambda index: len(inputs[index]))
    while waiting:
        size = min(_BATCH_SENTENCES, _BATCH_PIECES // len(inputs[waiting[-1]]) or 1, len(waiting))
        yield [waiting.pop() for _ in range(size)]


class Seq2SeqParser:
    def __init__(self, checkpoint: Checkpoint, device: str) -> None:
        transformers = _transformers(checkpoint.name)
        with as_model_error(f"could not load {checkpoint.name}"):
            self._notation = notation = _notation(checkpoint)
            self._network = network = _network(transformers, checkpoint).to(device)
            if notation.tokenizer.get_vocab_size() > network.config.vocab_size:
                raise ModelError(f"{checkpoint.name} has more vocabulary entries than embeddings")
            # Replaced whole: checkpoints inherit BART's settings for summaries, such as a ban on
            # repeated trigrams and a forced first and last piece.
            network.generation_config = self._settings = transformers.GenerationConfig(
                **notation.generation,
                num_return_sequences=notation.generation["num_beams"],
                pad_token_id=network.config.pad_token_id,
            )
        self._max_input = notation.max_input
        if positions := getattr(network.config, "max_position_embeddings", None):
            self._max_input = min(self._max_input, positions)
            self._settings.max_length = min(self._settings.max_length, positions)

    def parse(self, sentences: Sequence[Sequence[Token]]) -> list[Graph | None]:
        texts = enumerate(map(plain_text, sentences))
        encoded = ((index, self._notation.encode(text)) for index, text in texts if text)
        inputs = {index: ids for index, ids in encoded if len(ids) <= self._max_input}
        graphs: list[Graph | None] = [None] * len(sentences)
        for batch in _batches(inputs):
            for index, beams in zip(batch, self._generate([inputs[i] for i in batch]), strict=True):
                graphs[index] = next(filter(None, map(self._graph, beams)), None)
        return graphs

    def _generate(self, inputs: list[list[int]]) -> list[list[list[int]]]:
        """Each input's beams, best first, without the start piece."""
        rows = [torch.tensor(ids, device=self._network.device) for ids in inputs]
        outputs = self._network.generate(
            input_ids=pad_sequence(rows, True, self._settings.pad_token_id),
            attention_mask=pad_sequence([torch.ones_like(row) for row in rows], True),
        )
        return [beams.tolist() for beams in outputs[:, 1:].split(self._settings.num_beams)]

    def _graph(self, ids: list[int]) -> Graph | None:
        """Output that never ended was cut off, and would pass for a whole graph if repaired."""
        end = self._settings.eos_token_id
        return build_graph(self._notation.decode(ids[: ids.index(end)])) if end in ids else None
