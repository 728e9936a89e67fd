"""Remembers what was written, which tells our own outputs from files that someone has edited."""

import hashlib
import os
import sqlite3
from enum import Enum, auto
from pathlib import Path

from umrparse.errors import UmrparseError
from umrparse.formats.files import write_whole

_SCHEMA = """CREATE TABLE IF NOT EXISTS written
    (name BLOB, digest BLOB, recipe TEXT, PRIMARY KEY (name, digest, recipe)) WITHOUT ROWID"""


class LedgerError(UmrparseError):
    """The ledger cannot be read or written."""


class State(Enum):
    """What stands where an output belongs."""

    FREE = auto()  # nothing, or our own output of other input or settings
    DONE = auto()
    CORRECTED = auto()  # done, and edited since
    FOREIGN = auto()  # anything else, such as an edited output whose input has changed


class Ledger:
    """A `recipe` identifies the input and settings. Files are named relative to `folder`."""

    def __init__(self, path: Path | None, folder: Path) -> None:
        """Without a `path`, nothing is remembered beyond this run."""
        self._path, self._folder = path, folder
        try:
            self._database = sqlite3.connect(path or ":memory:", timeout=60, isolation_level=None)
        except sqlite3.Error as error:
            raise LedgerError(f"{path}: {error}") from error
        self._query(_SCHEMA)

    def close(self) -> None:
        self._database.close()

    def state(self, name: str, recipe: str) -> State:
        path = self._folder / name
        if not path.is_file() or not path.stat().st_size:
            return State.FREE
        digest = file_digest(path)
        rows = self._query("SELECT digest, recipe FROM written WHERE name = ?", os.fsencode(name))
        if (digest, recipe) in rows:
            return State.DONE
        if any(digest == known for known, _ in rows):
            return State.FREE
        return State.CORRECTED if any(recipe == known for _, known in rows) else State.FOREIGN

    def write(self, name: str, recipe: str, text: str) -> None:
        """The record comes first, so that a crash leaves no output that looks edited."""
        row = os.fsencode(name), hashlib.sha256(text.encode()).digest(), recipe
        self._query("INSERT OR IGNORE INTO written VALUES (?, ?, ?)", *row)
        write_whole(self._folder / name, text)

    def _query(self, statement: str, *values: bytes | str) -> list[tuple[bytes, str]]:
        try:
            return self._database.execute(statement, values).fetchall()
        except sqlite3.Error as error:
            raise LedgerError(f"{self._path}: {error}") from error


def file_digest(path: Path) -> bytes:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").digest()
