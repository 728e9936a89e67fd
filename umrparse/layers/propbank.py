"""What we know of PropBank's rolesets. `training.roles` derives it."""

import gzip
from dataclasses import dataclass
from functools import cache

from pydantic import TypeAdapter

from umrparse.shipped import WEIGHTS

ROLESETS = WEIGHTS / "rolesets.json.gz"
MODIFIERS = {
    "ARGM-ADJ": "description",
    "ARGM-ADV": "adverbial",
    "ARGM-CAU": "cause",
    "ARGM-COM": "companion",
    "ARGM-DIR": "direction",
    "ARGM-DIS": "discourse connective",
    "ARGM-EXT": "extent",
    "ARGM-GOL": "goal",
    "ARGM-LOC": "place",
    "ARGM-LVB": "light verb",
    "ARGM-MNR": "manner",
    "ARGM-MOD": "modal",
    "ARGM-NEG": "negation",
    "ARGM-PRD": "secondary predicate",
    "ARGM-PRP": "purpose",
    "ARGM-PRR": "true predicate",
    "ARGM-TMP": "time",
}


@dataclass(frozen=True, slots=True)
class Roleset:
    """`roles` describes ARG0 and the rest. `aliases` has the part of speech of each word."""

    name: str
    meaning: str
    roles: dict[str, str]
    aliases: list[tuple[str, str]]
    verbnet: list[str]


@dataclass(frozen=True, slots=True)
class PropBank:
    # By their concept in a graph: `give_up.07` is under `give-up-07`.
    rolesets: dict[str, Roleset]
    # The concept that each use of a lemma has most often in EWT.
    usual: dict[str, str]


@cache
def propbank() -> PropBank:
    return TypeAdapter(PropBank).validate_json(gzip.decompress(ROLESETS.read_bytes()))
