"""Finds the files to score, and decides how much of a faulty one counts."""

import logging
import re
from collections.abc import Iterator
from copy import deepcopy
from dataclasses import replace
from pathlib import Path

from umrparse.document import Document, Sentence
from umrparse.errors import InputError
from umrparse.formats.files import load, read_text
from umrparse.formats.umr_reader import Reading, Repair, read_umr
from umrparse.scoring.modes import Mode
from umrparse.scoring.pairing import DocumentPair
from umrparse.variables import VARIABLE

logger = logging.getLogger(__name__)

_ALIGNMENT_BLOCK = re.compile(r"(# alignment:\r?\n)((?:\w++: ?[-0-9]++ *+\r?\n)++)")


def document_paths(path: Path) -> dict[str, Path]:
    """A file, or the documents in a folder, by name without extension."""
    if not path.is_dir():
        return {path.stem: path}
    files = sorted(file for file in path.iterdir() if not file.name.startswith("."))
    # The archive of UMR v1.0 has `.txt` files, which elsewhere are the text that was annotated.
    for suffixes in ((".json", ".umr"), (".txt",)):
        if found := {file.stem: file for file in files if file.suffix.lower() in suffixes}:
            return found
    raise InputError("the folder holds no .umr, .json or .txt file", str(path))


def read_gold(path: Path, encoding: str | None = None, aligned: bool = True) -> Reading:
    """Raises `InputError` if any of the annotation cannot be read."""
    reading = _read(path, encoding, aligned)
    for loss in reading.losses:
        raise InputError(f"the gold is broken: {loss.fault}", str(path), loss.line)
    return reading


def read_prediction(path: Path, encoding: str | None = None, aligned: bool = True) -> Reading:
    """A sentence whose graph is not well formed is left without one, so it counts as wrong."""
    reading = _read(path, encoding, aligned)
    for repair in reading.repairs:
        if repair.kind == "graph":
            reading.document.sentences[repair.sentence].graph = None
        if repair.kind == "graph" or repair.loss:
            logger.warning("%s:%d: %s; counted as wrong", path, repair.line, repair.fault)
    return reading


def read_pairs(
    predicted: Path, gold: Path, mode: Mode, encoding: str | None = None, aligned: bool = True
) -> Iterator[DocumentPair]:
    """Pair two files, a file with its namesake in a folder, or two folders name by name.

    AnCast uses no alignments, and reading without them (`aligned=False`) is faster.
    """
    ours, theirs = document_paths(predicted), document_paths(gold)
    if not gold.is_dir():
        ours = ours if predicted.is_dir() else {gold.stem: predicted}
        names = list(theirs)
    else:
        names = sorted({*ours, *theirs} if predicted.is_dir() else ours)
    for name in names:
        if name not in ours:
            raise InputError(f"no prediction for {theirs[name]}", str(predicted))
        if name not in theirs:
            raise InputError(f"no gold for {ours[name]}", str(gold))
    for name in names:
        prediction = read_prediction(ours[name], encoding, aligned)
        yield pair_readings(name, prediction, read_gold(theirs[name], encoding, aligned), mode)


def pair_readings(name: str, predicted: Reading, gold: Reading, mode: Mode) -> DocumentPair:
    headings = [lines.heading for lines in predicted.lines]
    if mode is Mode.COMPATIBLE:
        return DocumentPair(name, _as_ancast_reads(predicted), _as_ancast_reads(gold), headings)
    return DocumentPair(name, predicted.document, gold.document, headings)


def _read(path: Path, encoding: str | None, aligned: bool) -> Reading:
    if path.suffix.lower() == ".json":
        return Reading(load(path, encoding), [], [])
    text = read_text(path, encoding)
    if not aligned:  # Empty lines keep the line numbers.
        text = _ALIGNMENT_BLOCK.sub(lambda block: block[1] + "\n" * block[2].count("\n"), text)
    return read_umr(text, str(path))


def _as_ancast_reads(reading: Reading) -> Document:
    """Without the groups of triples and the branches that `ancast` passes over."""
    sentences = list(reading.document.sentences)
    for repair in reading.repairs:
        sentences[repair.sentence] = _unrepaired(sentences[repair.sentence], repair)
    return replace(reading.document, sentences=sentences)


def _unrepaired(sentence: Sentence, repair: Repair) -> Sentence:
    if repair.layer and repair.rescued:
        unread = set(repair.rescued)
        sentence = deepcopy(sentence)
        triples = sentence.layer(repair.layer)
        triples[:] = [triple for triple in triples if triple not in unread]
    elif repair.kind == "undefined-variable" and (graph := sentence.graph):
        kept = [a for a in graph.attributes if a.quoted or not VARIABLE.fullmatch(a.value)]
        sentence = replace(sentence, graph=replace(graph, attributes=kept))
    return sentence
