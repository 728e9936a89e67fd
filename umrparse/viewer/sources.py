"""Who asserts what, and how strongly: the modal layer, grouped by conceiver."""

from collections import defaultdict
from dataclasses import dataclass, field

from umrparse.document import ROOT, Relation
from umrparse.exports.index import DocumentIndex

_DEGREES = ("full", "strong-partial", "partial", "weak-partial", "strong-neutral", "neutral")
_STRENGTH_ORDER = [f"{degree}-affirmative" for degree in (*_DEGREES, "weak-neutral")]
_STRENGTH_ORDER += [f"{degree}-negative" for degree in ("weak-neutral", *_DEGREES[::-1])]


@dataclass(slots=True)
class Source:
    """`vouched_by` are the triples that cite the conceiver; `claims` its events by strength."""

    conceiver: str
    vouched_by: list[Relation] = field(default_factory=list)
    claims: dict[str, list[str]] = field(default_factory=dict)


def _rank(strength: str) -> int:
    return _STRENGTH_ORDER.index(strength) if strength in _STRENGTH_ORDER else len(_STRENGTH_ORDER)


def find_sources(index: DocumentIndex) -> list[Source]:
    """A source for each conceiver, whose coreferent mentions count as one, in reading order."""
    relations = [relation for relation in index.relations("modal") if relation.first != ROOT]
    conceivers = dict.fromkeys(index.referent(relation.first) for relation in relations)
    events = {event.variable for event in index.events()}
    introductions: defaultdict[str, dict[Relation, None]] = defaultdict(dict)
    claims: defaultdict[str, defaultdict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
    for relation in relations:
        first, second = index.referent(relation.first), index.referent(relation.second)
        if second in conceivers and relation.second not in events:
            introductions[second][Relation(first, relation.label, second)] = None
        else:
            claims[first][relation.label].append(relation.second)
    return [
        Source(
            conceiver,
            list(introductions[conceiver]),
            {label: claims[conceiver][label] for label in sorted(claims[conceiver], key=_rank)},
        )
        for conceiver in conceivers
    ]
