"""What the parser and the aligner know about words and frames. `training.lexicon` derives it."""

import json
from dataclasses import dataclass, field
from functools import cache

from umrparse.shipped import WEIGHTS

LEXICON = WEIGHTS / "amr-lexicon.json"


@dataclass(frozen=True, slots=True)
class Lexicon:
    # Word to the concepts it can evoke, each with the part of speech or list that relates them.
    concepts: dict[str, dict[str, str]]
    # Frame to the digits of its numbered roles.
    roles: dict[str, str]
    # Each verb's most frequent frame.
    usual_frames: list[str]
    # A name as written, lower-cased, to its parts in the graph, where these differ.
    names: dict[str, list[str]] = field(default_factory=dict)
    # Lemma to the share of its uses that evoke each label; "" is the share that evoke nothing.
    cues: dict[str, dict[str, float]] = field(default_factory=dict)
    # "label role" or "role" to the share of such items that have their neighbour's word.
    sharing: dict[str, float] = field(default_factory=dict)


@cache
def shipped_lexicon() -> Lexicon:
    return Lexicon(**json.loads(LEXICON.read_bytes()))
