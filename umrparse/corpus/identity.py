"""Fingerprints of everything that a document's output depends on."""

import hashlib
import os
from collections.abc import Iterator, Mapping
from importlib import import_module
from pathlib import Path
from typing import Any

from umrparse.corpus.ledger import file_digest
from umrparse.document import Document

PACKAGE = [Path(import_module(name).__path__[0]) for name in ("umrparse", "umrparse.heuristics")]


def settings_identity(settings: Mapping[str, Any]) -> str:
    """Covers the package's code, weights and tables, and the content of each file it is given."""
    parts = [_identity(PACKAGE), *(f"{k}={_identity(v)}" for k, v in sorted(settings.items()))]
    return hashlib.sha256("\n".join(parts).encode()).hexdigest()


def recipe(identity: str, document: Document) -> str:
    return hashlib.sha256(f"{identity}{document!r}".encode()).hexdigest()


def _identity(value: object) -> str:
    """A file or folder counts by its content, so that it may be moved but not changed."""
    if isinstance(value, list | tuple):
        return repr([_identity(Path(v) if os.path.exists(v) else v) for v in value])  # noqa: PTH110
    if isinstance(value, Path):
        return repr([(p.relative_to(value).parts, file_digest(p)) for p in _files(value)])
    return repr(value)


def _files(path: Path) -> Iterator[Path]:
    if path.is_file():
        yield path
    elif path.is_dir():
        for child in sorted(path.iterdir()):
            if not child.name.startswith((".", "__pycache__")):
                yield from _files(child)
