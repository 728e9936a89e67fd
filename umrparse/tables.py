"""Reads the rule tables of heuristics/, or a user's replacements for them."""

from collections.abc import Collection
from difflib import get_close_matches
from importlib.resources import files
from importlib.resources.abc import Traversable
from pathlib import Path

from umrparse.errors import InputError


class Row(dict[str, str]):
    """The cells of one line by column name. Columns left off the end are empty."""

    def __init__(self, columns: list[str], cells: list[str], source: str, line: int) -> None:
        super().__init__(zip(columns, cells + [""] * len(columns), strict=False))
        self.source, self.line = source, line

    def error(self, reason: str) -> InputError:
        return InputError(reason, self.source, self.line)

    def required(self, column: str) -> str:
        if not self[column]:
            raise self.error(f"column '{column}' is empty (columns are separated by tabs)")
        return self[column]

    def choice(self, column: str, allowed: Collection[str]) -> str:
        """The cell, which must be one of `allowed`; put "" there if it may be empty."""
        if self[column] not in allowed:
            close = get_close_matches(self.required(column), allowed, cutoff=0.0, n=6)
            hint = ", ".join(filter(None, close))
            raise self.error(f"column '{column}' cannot be '{self[column]}' (try {hint})")
        return self[column]


def read_table(name: str, overrides: Path | None = None) -> list[Row]:
    """The rows of `name`.tsv, from the folder `overrides` if it has that file."""
    folder = files("umrparse.heuristics")
    shipped = folder / f"{name}.tsv"
    if overrides is not None:
        _check_names(overrides, [path.name for path in folder.iterdir()])
        if (own := overrides / shipped.name).exists():
            return _read(own, needed=_lines(shipped)[0][1])
    return _read(shipped, needed=[])


def _check_names(overrides: Path, known: list[str]) -> None:
    """A misnamed table would otherwise be ignored without a word."""
    if not overrides.is_dir():
        raise InputError("no such folder of rule tables", str(overrides))
    for path in sorted(overrides.iterdir()):
        if path.is_file() and path.name not in known and not path.name.startswith("."):
            close = get_close_matches(path.name, known, n=1)
            hint = f"; did you mean {close[0]}?" if close else ""
            raise InputError(f"no rule table has this name{hint}", str(path))


def _lines(path: Traversable) -> list[tuple[int, list[str]]]:
    """The number and cells of each line that is neither blank nor a comment."""
    try:
        text = path.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError as error:
        raise InputError("not UTF-8: save the table as UTF-8 text", str(path)) from error
    return [
        (number, [cell.strip() for cell in line.rstrip().split("\t")])
        for number, line in enumerate(text.split("\n"), 1)
        if line.strip() and not line.startswith("#")
    ]


def _read(path: Traversable, needed: list[str]) -> list[Row]:
    source = str(path)
    (first, columns), *body = _lines(path) or [(1, [])]
    if not set(needed) <= set(columns):
        reason = f"the first line must name these columns, separated by tabs: {', '.join(needed)}"
        raise InputError(reason, source, first)
    for number, cells in body:
        if len(cells) > len(columns):
            raise InputError(f"{len(cells)} cells for {len(columns)} columns", source, number)
    return [Row(columns, cells, source, number) for number, cells in body]
