"""Text and documents to and from files."""

import logging
import os
import secrets
import shutil
import sys
from pathlib import Path

from umrparse.document import Document
from umrparse.errors import InputError
from umrparse.formats._scanning import with_line_feeds
from umrparse.formats.reading import Reading
from umrparse.formats.umr_reader import read_umr
from umrparse.limits import MAX_FILE_BYTES

STANDARD_STREAM = "-"
_ENCODING_ADVICE = "the file is binary, or needs --encoding, such as"
_LOGGED_REPAIRS = 20
logger = logging.getLogger(__name__)


def source_name(path: str | Path) -> str:
    """How messages name a path."""
    return "standard input" if str(path) == STANDARD_STREAM else str(path)


def files_in(folder: Path, extension: str) -> list[Path]:
    """The files of one kind at any depth, without hidden ones."""
    return sorted(folder.rglob(f"[!.]*.{extension}"))


def _read_bytes(path: str | Path) -> bytes:
    """Reads at most one byte past the limit, since a pipe has no size to check."""
    if str(path) == STANDARD_STREAM:
        return sys.stdin.buffer.read(MAX_FILE_BYTES + 1)
    try:
        with Path(path).open("rb") as file:
            return file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise InputError(error.strerror or str(error), str(path)) from error


def _decode(data: bytes, encoding: str, source: str) -> str:
    try:
        return data.decode(encoding)
    except UnicodeDecodeError as error:
        before = error.object[: error.start].decode(encoding, errors="replace")
        name, byte = encoding.removesuffix("-sig").upper(), error.object[error.start]
        reason = f"not {name} text (byte {byte:#04x}): {_ENCODING_ADVICE} cp1252 or utf-16"
        raise InputError(reason, source, with_line_feeds(before).count("\n") + 1) from None
    except (LookupError, UnicodeError):
        raise InputError(f"{encoding!r} is not an encoding for text files", source) from None


def read_text(path: str | Path, encoding: str | None = None) -> str:
    """The text of a file, or of standard input for `-`, with its line ends as they are."""
    source, data = source_name(path), _read_bytes(path)
    if len(data) > MAX_FILE_BYTES:
        raise InputError(f"the file is larger than {MAX_FILE_BYTES:,} bytes", source)
    text = _decode(data, encoding or "utf-8-sig", source).removeprefix("\ufeff")
    if "\0" in text:
        raise InputError(f"not text (NUL bytes): {_ENCODING_ADVICE} utf-16-le", source)
    if not text or text.isspace():
        raise InputError("the file is empty", source)
    return text


def write_standard_output(text: str) -> None:
    """Write UTF-8 with LF line ends, whatever the locale and the platform."""
    sys.stdout.flush()
    sys.stdout.buffer.write(text.encode())
    sys.stdout.buffer.flush()


def _replace(target: Path, data: bytes) -> None:
    draft = target.with_name(f".umrparse-{secrets.token_hex(8)}.tmp")
    try:
        with draft.open("xb") as file:
            if target.exists():
                target.open("ab").close()  # a rename alone would overwrite a read-only file
                shutil.copymode(target, draft)
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


def _is_stream(path: Path) -> bool:
    """Whether a path is a device, a pipe or an open descriptor, which cannot be replaced."""
    descriptor = path.absolute().as_posix().startswith(("/dev/std", "/dev/fd/", "/proc/self/fd/"))
    return descriptor or (path.exists() and not path.is_file())


def write_whole(path: str | Path | None, text: str) -> None:
    """Write a UTF-8 file whole or not at all. None and `-` stand for standard output."""
    if path is None or str(path) == STANDARD_STREAM:
        write_standard_output(text)
        return
    data = text.encode()
    try:
        if _is_stream(Path(path)):
            with Path(path).open("ab") as stream:
                stream.write(data)
        else:
            _replace(Path(os.path.realpath(path)), data)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from error


def whole_document(reading: Reading, source: str | None = None) -> Document:
    """The document that was read, provided that nothing of it was lost. Logs the repairs."""
    for loss in reading.losses:
        raise InputError(loss.fault, source, loss.line)
    for repair in reading.repairs[:_LOGGED_REPAIRS]:
        logger.warning("%s", InputError(repair.message, source, repair.line))
    if (more := len(reading.repairs) - _LOGGED_REPAIRS) > 0:
        logger.warning("%d more repairs, which `umrparse validate` lists", more)
    return reading.document


def load(path: str | Path, encoding: str | None = None) -> Document:
    """Read a `.json` file, or any other as UMR. Raises `InputError` rather than lose annotation."""
    source, text = source_name(path), read_text(path, encoding)
    if Path(path).suffix.lower() == ".json":
        # Imported here, as its validation library takes longer to load than a UMR file does.
        from umrparse.formats.json_format import read_json

        return read_json(text, source)
    return whole_document(read_umr(text, source), source)
