"""Roles that UMR renames or splits."""

from pathlib import Path
from typing import NamedTuple

from umrparse.convert.draft import Draft, Link
from umrparse.convert.inventory import NAMED_ROLES
from umrparse.tables import read_table

_TARGETS = NAMED_ROLES | {f"{role}-of" for role in NAMED_ROLES}


class _Case(NamedTuple):
    heads: frozenset[str]
    fillers: frozenset[str]
    role: str

    def fits(self, link: Link) -> bool:
        return (not self.heads or link.source.concept in self.heads) and (
            not self.fillers or link.target.concept in self.fillers
        )


class Roles:
    """Applies roles.tsv: the first row that fits a link decides."""

    def __init__(self, heuristics: Path | None) -> None:
        self._cases: dict[str, list[_Case]] = {}
        self._of_constants: dict[str, str] = {}
        for row in read_table("roles", heuristics):
            heads, fillers = (frozenset(row[column].split()) for column in ("heads", "fillers"))
            role, case = row.required("amr"), _Case(heads, fillers, row.choice("umr", _TARGETS))
            self._cases.setdefault(role, []).append(case)
            if not heads and not fillers and not case.role.endswith("-of"):
                self._of_constants.setdefault(role, case.role)
        # A constant after :time is the clock time of a date, which UMR writes as AMR does.
        self._of_constants.pop("time", None)

    def __call__(self, draft: Draft) -> None:
        for link in [link for v in draft.vertices for link in v.out if link.role in self._cases]:
            case = next((case for case in self._cases[link.role] if case.fits(link)), None)
            if case:
                draft.note(f"role :{link.role} to :{case.role}", link.source.concept)
                if case.role.endswith("-of"):
                    draft.turn(link, case.role.removesuffix("-of"))
                else:
                    link.role = case.role
        for vertex in draft.vertices:
            for role in [role for role in vertex.values if role in self._of_constants]:
                constants = vertex.values.pop(role)
                vertex.values.setdefault(self._of_constants[role], []).extend(constants)
