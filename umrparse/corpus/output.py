"""Where outputs go, without ever replacing an input or, unasked, someone's corrections."""

import errno
import os
import sqlite3
import unicodedata
from collections.abc import Callable, Sequence
from contextlib import closing
from pathlib import Path

import platformdirs

from umrparse.corpus.ledger import Ledger, LedgerError, State
from umrparse.corpus.names import short_hash
from umrparse.corpus.sources import Item
from umrparse.errors import InputError
from umrparse.formats.files import STANDARD_STREAM, write_whole

LEDGER_NAME = ".umrparse-ledger.sqlite"
_PROTECTED = "{} was edited, or was not written by umrparse; --force overwrites it"
_IS_INPUT = "{} is among the inputs: give -o another place"


class OutputFolder:
    """One file a document, and a ledger of them."""

    def __init__(self, path: Path, extension: str, inputs: Sequence[str], *, force: bool) -> None:
        self.path, self._extension, self._force = path, extension, force
        resolved = {Path(name).resolve() for name in inputs if name != STANDARD_STREAM}
        if path.resolve() in resolved:
            raise InputError(_IS_INPUT.format(path))
        # An output folder inside an input folder is not searched, and so holds no input.
        self._inputs = resolved - set(path.resolve().parents)
        path.mkdir(parents=True, exist_ok=True)
        self._ledger = Ledger(path / LEDGER_NAME, path)
        # A nameless database spills to disk, which keeps memory flat over millions of names.
        self._claims = sqlite3.connect("")
        self._claims.execute("CREATE TABLE claims (key BLOB PRIMARY KEY, name BLOB, origin BLOB)")

    def close(self) -> None:
        self._ledger.close()
        self._claims.close()

    def claim(self, item: Item) -> str:
        """The item's file name. Names that differ only in case are one file on some systems."""
        for name in (item.name, f"{item.name}~{short_hash(item.name)}"):
            key = os.fsencode(unicodedata.normalize("NFC", name).casefold())
            row = self._claims.execute("SELECT name, origin FROM claims WHERE key = ?", [key])
            if not (taken := row.fetchone()):
                claim = key, os.fsencode(name), os.fsencode(item.origin)
                self._claims.execute("INSERT INTO claims VALUES (?, ?, ?)", claim)
                return f"{name}.{self._extension}"
            if taken[0] == os.fsencode(name):
                break
        raise InputError(f"has the same id or name as {os.fsdecode(taken[1])}")

    def state(self, name: str, recipe: str) -> State:
        """FREE, DONE or CORRECTED. Raises `InputError` where nothing may be written."""
        target = (self.path / name).resolve()
        if not self._inputs.isdisjoint([target, *target.parents]):
            raise InputError(_IS_INPUT.format(self.path / name))
        state = self._ledger.state(name, recipe)
        if self._force and state in (State.CORRECTED, State.FOREIGN):
            return State.FREE
        if state is State.FOREIGN:
            raise InputError(_PROTECTED.format(self.path / name))
        return state

    def write(self, name: str, recipe: str, text: str) -> None:
        (self.path / name).parent.mkdir(parents=True, exist_ok=True)
        self._ledger.write(name, recipe, text)


class OutputFile:
    """A single output. Its ledger is kept with the user's settings, to leave no clutter."""

    def __init__(self, path: Path, source: str, *, force: bool) -> None:
        if source != STANDARD_STREAM and path.is_file() and path.samefile(source):
            raise InputError(_IS_INPUT.format(path))
        if not path.parent.is_dir():
            raise FileNotFoundError(errno.ENOENT, "no such folder", str(path.parent))
        if not os.access(path if path.exists() else path.parent, os.W_OK):
            raise PermissionError(errno.EACCES, os.strerror(errno.EACCES), str(path))
        self._path, self._force = path, force
        self._name = str(path.absolute())
        try:
            state = platformdirs.user_state_path("umrparse", ensure_exists=True)
            self._ledger = Ledger(state / "written.sqlite", Path())
        except (OSError, LedgerError):  # With a read-only home, every existing file is protected.
            self._ledger = Ledger(None, Path())

    def close(self) -> None:
        self._ledger.close()

    def check(self) -> None:
        if self._force or self._name.startswith("/dev/std"):
            return
        if self._ledger.state(self._name, "") in (State.CORRECTED, State.FOREIGN):
            raise InputError(_PROTECTED.format(self._path))

    def write(self, text: str) -> None:
        self.check()
        try:
            self._ledger.write(self._name, "", text)
        except LedgerError:  # The output matters more than the record of it.
            write_whole(self._path, text)


def write_output(path: str | None, source: str, make: Callable[[], str], *, force: bool) -> None:
    """Write what `make` returns, to standard output by default. A refusal comes before the work."""
    if path is None or path == STANDARD_STREAM:
        write_whole(None, make())
        return
    with closing(OutputFile(Path(path), source, force=force)) as file:
        file.check()
        file.write(make())
