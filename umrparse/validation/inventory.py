"""The labels of heuristics/umr-labels.tsv."""

import re
from functools import cache
from typing import NamedTuple

from umrparse.tables import read_table

NUMBERED_ROLE = re.compile(r"(op|snt)([1-9][0-9]{0,8})")
# The numbered arguments that take a constant, where all others take a node.
CONSTANT_ARGUMENTS = {("have-polarity-91", "ARG2"), ("rate-entity-91", "ARG1")}


class Label(NamedTuple):
    takes: str
    repeats: bool


@cache
def inventory(name: str) -> dict[str, Label]:
    rows = (row for row in read_table("umr-labels") if row["inventory"] == name)
    return {row["label"]: Label(row["takes"], row["repeats"] == "yes") for row in rows}


def role_rules(role: str) -> Label | None:
    numbered = NUMBERED_ROLE.fullmatch(role)
    return inventory("role").get(f"{numbered[1]}N" if numbered else role)
