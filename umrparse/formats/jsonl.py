"""Reads JSON Lines, one document a line: `{"id": ..., "text": ..., "date": ...}`."""

import datetime
import io
import json
import re
import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import TextIO

from umrparse.document import Document
from umrparse.errors import InputError
from umrparse.formats.files import STANDARD_STREAM, source_name
from umrparse.limits import MAX_DOCUMENT_CHARACTERS
from umrparse.syntax.tokens import check_running_text

# An escape such as \u00e9 takes six characters, and a record may have other fields.
MAX_LINE_CHARACTERS = 10 * MAX_DOCUMENT_CHARACTERS
_UNDECODED = re.compile("[\udc80-\udcff]")


def read_records(
    path: str | Path, encoding: str | None = None
) -> Iterator[tuple[int, Document | InputError]]:
    """Each record's line, with its document or what is wrong with it. Holds one line at a time."""
    source = source_name(path)
    with _open(path, encoding) as file:
        for number, line in enumerate(_lines(file), 1):
            if number == 1 and "\0" in line:
                raise InputError("not text: the file is binary, or needs --encoding", source)
            try:
                if line.strip("\ufeff \t\r\n"):
                    yield number, read_record(line)
            except InputError as error:
                yield number, InputError(error.reason, source, number)


def _open(path: str | Path, encoding: str | None) -> TextIO:
    """A byte that cannot be decoded spoils only its own line."""
    binary = sys.stdin.buffer if str(path) == STANDARD_STREAM else Path(path).open("rb")  # noqa: SIM115
    return io.TextIOWrapper(binary, encoding or "utf-8", errors="surrogateescape")


def _lines(file: TextIO) -> Iterator[str]:
    """A line past the limit is cut just past it."""
    while line := file.readline(MAX_LINE_CHARACTERS + 1):
        rest = line
        while rest and not rest.endswith("\n"):
            rest = file.readline(io.DEFAULT_BUFFER_SIZE)
        yield line


def read_record(line: str) -> Document:
    """The running text of one record. Only `text` is required.

    >>> read_record('{"id": 7, "text": "It rained.", "date": "2024-03-01T09:30:00Z"}')
    Document(sentences=[], text='It rained.', id='7', date=datetime.date(2024, 3, 1))
    """
    if len(line) > MAX_LINE_CHARACTERS:
        raise InputError(f"the line has more than {MAX_LINE_CHARACTERS:,} characters")
    if _UNDECODED.search(line):
        raise InputError(
            "bytes that are not text in this encoding: give --encoding, such as cp1252"
        )
    try:
        record = json.loads(line.removeprefix("\ufeff"), strict=False)
    except json.JSONDecodeError as error:
        raise InputError(f"not JSON at column {error.pos + 1}: {error.msg}") from None
    except (RecursionError, ValueError):
        raise InputError("JSON that is nested too deeply or has too long a number") from None
    if not isinstance(record, dict) or not isinstance(record.get("text"), str):
        raise InputError('expected an object with a string as its "text"')
    check_running_text(record["text"], None)
    return Document([], record["text"], _id(record.get("id")), _date(record.get("date")))


def _id(value: object) -> str | None:
    if value is None or value == "":
        return None
    if type(value) not in (str, int) or not str(value).replace("\xa0", " ").isprintable():
        raise InputError('"id" must be a whole number or a string of printable characters')
    return str(value)


def _date(value: object) -> datetime.date | None:
    if value is None or value == "":
        return None
    with suppress(ValueError):
        if isinstance(value, str):
            return datetime.datetime.fromisoformat(value.strip()).date()
    raise InputError(f'"date" must be written YYYY-MM-DD, not {str(value)[:40]!r}')
