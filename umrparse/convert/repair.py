"""Makes what the rules leave into well-formed UMR, whatever graph they were given."""

import re
from collections.abc import Iterable

from umrparse.convert.draft import Constant, Draft, Link, Vertex
from umrparse.convert.inventory import (
    CONSTANT_ROLES,
    LISTED_VALUES,
    NAMED_ROLES,
    NEVER_EVENTS,
    REPEATABLE,
)
from umrparse.validation.inventory import CONSTANT_ARGUMENTS

_OPERAND = re.compile(r"op(\d{1,6})")
_NUMBER = re.compile(r"[-+]?\d+(?:\.\d+)?")


def repair(draft: Draft) -> None:
    for vertex in list(draft.vertices):
        filled: set[str] = set()
        operands: list[tuple[int, Link | Constant]] = []
        if vertex.out:
            _repair_links(draft, vertex, filled, operands)
        if vertex.values:
            _repair_constants(draft, vertex, filled, operands)
        if operands:
            _number_operands(vertex, operands)


def _repair_links(
    draft: Draft, vertex: Vertex, filled: set[str], operands: list[tuple[int, Link | Constant]]
) -> None:
    seen: set[tuple[str, Vertex]] = set()
    for link in list(vertex.out):
        role = link.role
        if role not in NAMED_ROLES or (role in filled and role not in REPEATABLE):
            operand = vertex.concept != "name" and _OPERAND.fullmatch(role)
            if operand and (role, link.target) not in seen:
                operands.append((int(operand[1]), link))
            elif (role, link.target) not in seen:
                draft.note(f"repair :{role}", vertex.concept)
                link.role = "other-role"
        if (link.role, link.target) in seen:
            draft.disconnect(link)
        seen.add((link.role, link.target))
        filled.add(link.role)


def _repair_constants(
    draft: Draft, vertex: Vertex, filled: set[str], operands: list[tuple[int, Link | Constant]]
) -> None:
    values, vertex.values = vertex.values, {}
    for role, constants in values.items():
        allowed = role in CONSTANT_ROLES or (vertex.concept, role) in CONSTANT_ARGUMENTS
        operand = None if allowed else _OPERAND.fullmatch(role)
        for constant in _meaningful(vertex, role, constants):
            free = role not in filled or role in REPEATABLE
            if operand:
                operands.append((int(operand[1]), constant))
            elif allowed and free:
                vertex.values.setdefault(role, []).append(constant)
            else:
                draft.note(f"repair :{role}", vertex.concept)
                known = free and role in NAMED_ROLES
                _wrap(draft, vertex, role if known else "other-role", constant)
            filled.add(role)


def _meaningful(vertex: Vertex, role: str, constants: list[Constant]) -> Iterable[Constant]:
    """Leave out repeats, empty strings, and what a role with listed values cannot take."""
    if role == "aspect" and vertex.concept in NEVER_EVENTS:
        return []
    if role in LISTED_VALUES:
        return [constant for constant in constants if constant.value in LISTED_VALUES[role]][:1]
    return {constant.value: constant for constant in constants if constant.value}.values()


def _wrap(draft: Draft, vertex: Vertex, role: str, constant: Constant) -> None:
    """Give a constant the node that its role needs."""
    if not _NUMBER.fullmatch(constant.value):
        concept, inner, constant = "string-entity", "value", constant._replace(quoted=True)
    elif role in ("li", "ord"):
        concept, inner = "ordinal-entity", "value"
    else:
        concept, inner = "quantity", "quant"
    wrapper = draft.add(concept)
    draft.align(wrapper, constant.tokens)
    wrapper.values[inner] = [constant]
    draft.connect(vertex, role, wrapper)


def _number_operands(vertex: Vertex, operands: list[tuple[int, Link | Constant]]) -> None:
    """Count from 1 without gaps or repeats. The parts of a name are strings."""
    operands.sort(key=lambda operand: operand[0])
    for number, (_, operand) in enumerate(operands, 1):
        if isinstance(operand, Link):
            operand.role = f"op{number}"
        else:
            quoted = operand.quoted or vertex.concept == "name"
            vertex.values[f"op{number}"] = [Constant(operand.value, quoted, operand.tokens)]
