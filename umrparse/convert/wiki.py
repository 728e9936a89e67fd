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


def name_key(entity_type: str, name: str) -> tuple[str, str]:
    """Annotators and parsers differ over the kinds of organization, so these count as one."""
    return "organization" if entity_type.endswith("organization") else entity_type, name.lower()


def well_known(heuristics: Path | None) -> dict[tuple[str, str], Title]:
    return {
        name_key(row.required("type"), name.strip()): Title(row["title"], "of a well-known name")
        for row in read_table("wiki-known", heuristics)
        for name in [row.required("title").replace("_", " "), *row["names"].split(",")]
        if name
    }


class Wiki:
    """Tries the well-known names, those seen in training, then the name itself for some kinds."""

    def __init__(self, heuristics: Path | None) -> None:
        self._titles = well_known(heuristics)
        for row in read_table("wiki-names", heuristics):
            key = name_key(row.required("type"), row.required("name"))
            self._titles.setdefault(key, Title(row.required("title"), "of a name seen in training"))
        self._kinds = {
            (row.required("type"), row.choice("words", ("1", "2", "3+")))
            for row in read_table("wiki-kinds", heuristics)
        }

    def look_up(self, entity_type: str, name: str) -> Title | None:
        if listed := self._titles.get(name_key(entity_type, name)):
            return listed
        if name_kind(entity_type, name) in self._kinds:
            return Title(own_title(name), "from the name itself")
        return None
