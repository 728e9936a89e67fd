"""Opens a file to look at it. What cannot be read is marked, since nothing is written back."""

import logging
from pathlib import Path

from umrparse.document import Document
from umrparse.errors import InputError
from umrparse.formats.files import load, read_text, source_name
from umrparse.formats.inputs import format_of
from umrparse.formats.umr_reader import read_umr

logger = logging.getLogger(__name__)


def load_for_viewing(path: str | Path, encoding: str | None = None) -> Document:
    """Like `load`, but annotation that cannot be read becomes a fallback of its sentence."""
    if format_of(path) == "json":
        return load(path, encoding)
    source = source_name(path)
    reading = read_umr(read_text(path, encoding), source)
    for loss in reading.losses:
        logger.warning("%s", InputError(loss.message, source, loss.line))
        sentence = reading.document.sentences[loss.sentence]
        sentence.fallbacks.append(f"line {loss.line}: {loss.message}")
    return reading.document
