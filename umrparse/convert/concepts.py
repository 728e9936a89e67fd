"""Concepts that UMR renames, some with their arguments renumbered, and words of degree."""

import re
from pathlib import Path
from typing import NamedTuple

from umrparse.convert.draft import Constant, Draft, Vertex
from umrparse.tables import Row, read_table

_SHIFT = re.compile(r"(ARG\d)>(ARG\d)")
_CONCEPT = re.compile(r'[^\s()/:#"~]+')


def concept_in(row: Row, column: str) -> str:
    """A cell that must be fit to write as a concept."""
    if not _CONCEPT.fullmatch(row.required(column)):
        raise row.error(f"'{row[column]}' in column '{column}' is not a concept")
    return row[column]


class _Renaming(NamedTuple):
    concept: str
    shifts: dict[str, str]
    unless: tuple[str, ...]


def _renaming(row: Row) -> _Renaming:
    shifts = {}
    for text in row["arguments"].split():
        if not (shift := _SHIFT.fullmatch(text)):
            raise row.error(f"'{text}' is not an argument shift such as ARG0>ARG1")
        shifts[shift[1]] = shift[2]
    return _Renaming(concept_in(row, "umr"), shifts, tuple(row["unless"].split()))


def shift_arguments(vertex: Vertex, shifts: dict[str, str]) -> None:
    for link in vertex.out:
        link.role = shifts.get(link.role, link.role)
    values, vertex.values = vertex.values, {}
    for role, constants in values.items():
        vertex.values.setdefault(shifts.get(role, role), []).extend(constants)


class Concepts:
    """Applies concepts.tsv."""

    def __init__(self, heuristics: Path | None) -> None:
        rows = read_table("concepts", heuristics)
        self._renamings = {concept_in(row, "amr"): _renaming(row) for row in rows}

    def __call__(self, draft: Draft) -> None:
        for vertex in draft.vertices:
            renaming = self._renamings.get(vertex.concept)
            if renaming and not draft.evoked_by(vertex, renaming.unless):
                draft.note(f"concept {renaming.concept}", vertex.concept)
                vertex.concept = renaming.concept
                shift_arguments(vertex, renaming.shifts)


class Degrees:
    """Applies degrees.tsv: `:degree (very)` becomes `:degree intensifier`."""

    def __init__(self, heuristics: Path | None) -> None:
        self._degrees = {
            concept_in(row, "amr"): row.choice("degree", ("intensifier", "downtoner"))
            for row in read_table("degrees", heuristics)
        }

    def __call__(self, draft: Draft) -> None:
        for vertex in reversed([v for v in draft.vertices if v.concept in self._degrees]):
            degree = self._degrees[vertex.concept]
            link = next(iter(vertex.into), None)
            # In "very much", the inner word is already a constant and adds nothing to the outer.
            bare = not vertex.out and len(vertex.into) == 1 and vertex.values.keys() <= {"degree"}
            if link and link.role == "degree" and bare and vertex is not draft.root:
                link.source.values.setdefault("degree", [Constant(degree, False, vertex.tokens)])
                draft.remove(vertex)
                draft.note(f"degree {degree}", vertex.concept)
