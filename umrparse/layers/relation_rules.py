"""Reads the tables of the relations layer. relations.tsv explains the notation of a path."""

import re
from dataclasses import dataclass
from pathlib import Path

from umrparse.tables import Row, read_table

_STEP = re.compile(r'"[^"]*"|\S+')


@dataclass(frozen=True, slots=True)
class Test:
    """Stays on a node if it is, or is not, one of the concepts."""

    concepts: frozenset[str]
    wanted: bool
    is_object: bool


@dataclass(frozen=True, slots=True)
class Follow:
    """Goes along an edge. A role that ends in `-of` is followed backwards."""

    roles: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Skip:
    """Goes to the node that comes next in the sentence, after one of these runs of words."""

    runs: tuple[tuple[str, ...], ...]


@dataclass(frozen=True, slots=True)
class Back:
    """Returns to the node before this one."""


Step = Test | Follow | Skip | Back


@dataclass(frozen=True, slots=True)
class Rule:
    """The identifier and label of each property from a path's start to its object, and back."""

    steps: tuple[Step, ...]
    forward: dict[str, str]
    backward: dict[str, str]


def _concepts(row: Row, names: list[str], classes: dict[str, frozenset[str]]) -> frozenset[str]:
    for name in names:
        if name not in classes and not re.fullmatch(r"[a-z][a-z0-9-]*", name):
            raise row.error(f"'{name}' is neither a concept nor a class of relation-classes.tsv")
    return frozenset().union(*(classes.get(name, [name]) for name in names))


def _step(row: Row, text: str, classes: dict[str, frozenset[str]]) -> Step:
    if text == "^":
        return Back()
    if text.startswith(":"):
        return Follow(tuple(role.removeprefix(":") for role in text.split("|")))
    if re.fullmatch('".*"', text):
        return Skip(tuple(tuple(run.lower().split()) for run in text[1:-1].split("|")))
    is_object = text.startswith("[") and text.endswith("]")
    names = (text[1:-1] if is_object else text).removeprefix("!").split("|")
    return Test(_concepts(row, names, classes), not text.startswith("!"), is_object)


def _rule(row: Row, classes: dict[str, frozenset[str]], labels: dict[str, str]) -> Rule:
    steps = tuple(_step(row, text, classes) for text in _STEP.findall(row.required("path")))
    if sum(isinstance(step, Test) and step.is_object for step in steps) != 1:
        raise row.error("the path must have one object, in [brackets]")
    forward, backward = row["forward"].split(), row["backward"].split()
    if not forward and not backward:
        raise row.error("the rule has no property (columns are separated by tabs)")
    for unknown in (name for name in (*forward, *backward) if name not in labels):
        raise row.error(f"'{unknown}' is not in relation-properties.tsv")
    return Rule(steps, *({name: labels[name] for name in names} for names in (forward, backward)))


def read_rules(heuristics: Path | None) -> list[Rule]:
    classes: dict[str, frozenset[str]] = {}
    for row in read_table("relation-classes", heuristics):
        classes[row.required("class")] = _concepts(row, row.required("concepts").split(), classes)
    properties = read_table("relation-properties", heuristics)
    labels = {row.required("property"): row.required("label") for row in properties}
    return [_rule(row, classes, labels) for row in read_table("relations", heuristics)]
