"""English Wikipedia titles for names, from tables alone."""

import re
from pathlib import Path
from typing import NamedTuple

from umrparse.tables import read_table

_PLAIN_NAME = re.compile(r"[^\W\d_]+(?: [^\W\d_]+)*")


class Title(NamedTuple):
    title: str
    method: str


def own_title(name: str) -> str:
    return name.replace(" ", "_")


def name_kind(entity_type: str, name: str) -> tuple[str, str] | None:
    """The type and length ("1", "2", "3+") of a name that is spelt as a title would be."""
    if not (_PLAIN_NAME.fullmatch(name) and name[0].isupper()) or name.isupper():
        return None
    length = name.count(" ") + 1
    return entity_type, str(length) if length < 3 else "3+"


class Wiki:
    """Tries the listed countries, the listed names, then the name itself for listed kinds."""

    def __init__(self, heuristics: Path | None) -> None:
        self._titles = {
            (row.required("type"), row.required("name").lower()): Title(
                row.required("title"), "from a listed name"
            )
            for row in read_table("wiki-names", heuristics)
        }
        for row in read_table("wiki-countries", heuristics):
            title = Title(row.required("title"), "from a listed country")
            for name in filter(None, [title.title.replace("_", " "), *row["names"].split(",")]):
                self._titles["country", name.strip().lower()] = title
        self._kinds = {
            (row.required("type"), row.choice("words", ("1", "2", "3+")))
            for row in read_table("wiki-kinds", heuristics)
        }

    def look_up(self, entity_type: str, name: str) -> Title | None:
        if listed := self._titles.get((entity_type, name.lower())):
            return listed
        if name_kind(entity_type, name) in self._kinds:
            return Title(own_title(name), "from the name itself")
        return None
