"""Finds the documents in files, folders and JSON Lines, one at a time."""

import datetime
import logging
import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path, PurePosixPath

from umrparse.corpus.names import file_name
from umrparse.document import Document
from umrparse.errors import InputError
from umrparse.formats.files import STANDARD_STREAM, read_text, source_name
from umrparse.formats.inputs import EXTENSIONS, format_of, read_documents
from umrparse.formats.jsonl import read_records

logger = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Item:
    """`name` is the output's relative path without extension; `origin` is how messages name it."""

    name: str
    origin: str
    document: Document


@dataclass(frozen=True, slots=True)
class Sources:
    """The inputs of a run, and how to read them."""

    paths: Sequence[str]
    input_format: str | None = None
    encoding: str | None = None
    date: datetime.date | None = None

    @property
    def is_one_file(self) -> bool:
        """Whether the input is small enough to read at once, and is most likely one document."""
        path = self.paths[0]
        return len(self.paths) == 1 and not _is_folder(path) and self._format(path) != "jsonl"

    def items(self, output: Path | None = None) -> Iterator[Item | InputError]:
        """Every document, or the error in its place. The folder `output` is not searched."""
        for path in self.paths:
            if _is_folder(path):
                yield from self._walk(Path(path), PurePosixPath(), output and output.resolve())
            else:
                yield from self._read(path, PurePosixPath())

    def _format(self, path: str) -> str:
        return self.input_format or format_of(path)

    def _walk(
        self, folder: Path, relative: PurePosixPath, output: Path | None
    ) -> Iterator[Item | InputError]:
        try:
            names = sorted(name for name in os.listdir(folder) if not name.startswith("."))  # noqa: PTH208
        except OSError as error:
            yield InputError(error.strerror or str(error), str(folder))
            return
        passed_over = 0
        for name in names:
            path = folder / name
            if path.is_dir():
                if not _leads_back(path) and path.resolve() != output:
                    yield from self._walk(path, relative / name, output)
            elif (self.input_format or path.suffix.lower() in EXTENSIONS) and not path.is_fifo():
                yield from self._read(str(path), relative)
            else:
                passed_over += 1
        if passed_over:
            message = "%s: passed over %d file(s) of unknown type; --input-format reads them"
            logger.warning(message, folder, passed_over)

    def _read(self, path: str, folder: PurePosixPath) -> Iterator[Item | InputError]:
        stem = "stdin" if path == STANDARD_STREAM else Path(path).stem
        read = self._read_records if self._format(path) == "jsonl" else self._read_file
        try:
            for item in read(path, stem):
                yield (
                    replace(item, name=str(folder / item.name)) if isinstance(item, Item) else item
                )
        except InputError as error:
            yield error
        except (OSError, UnicodeError) as error:
            yield InputError(getattr(error, "strerror", None) or str(error), source_name(path))

    def _read_file(self, path: str, stem: str) -> Iterator[Item | InputError]:
        source = source_name(path)
        if not self.input_format and Path(path).suffix.lower() == ".amr":
            raise InputError("AMR is not text to parse: use umrparse convert", source)
        documents = read_documents(read_text(path, self.encoding), self._format(path), source)
        for number, document in enumerate(documents, 1):
            document.date = self.date or document.date
            if len(documents) == 1:
                yield Item(stem, source, document)
            else:
                name = document.id or f"{stem}-{number}"
                yield Item(file_name(name), source, document)

    def _read_records(self, path: str, stem: str) -> Iterator[Item | InputError]:
        source, line = source_name(path), 0
        for line, record in read_records(path, self.encoding):
            if isinstance(record, InputError):
                yield record
            else:
                record.date = record.date or self.date
                yield Item(file_name(record.id or f"{stem}-{line}"), f"{source}:{line}", record)
        if not line:
            raise InputError("the file is empty", source)


def _is_folder(path: str) -> bool:
    return path != STANDARD_STREAM and Path(path).is_dir()


def _leads_back(folder: Path) -> bool:
    """Whether a link leads to a folder that it is in, so that following it would never end."""
    return folder.is_symlink() and any(map(folder.samefile, folder.absolute().parents))
