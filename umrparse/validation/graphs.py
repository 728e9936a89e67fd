"""Checks of one sentence graph."""

import graphlib
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import pairwise

from umrparse.formats._alignments import runs
from umrparse.formats._layout import CYCLE_ROLES, written_ends
from umrparse.formats._scanning import excerpt
from umrparse.formats.reading import GraphLines
from umrparse.formats.symbols import is_atom, safe_concept
from umrparse.graph import Attribute, Graph
from umrparse.validation.inventory import CONSTANT_ARGUMENTS, NUMBERED_ROLE, inventory, role_rules
from umrparse.validation.problems import Problem, error, warning
from umrparse.variables import VARIABLE, is_standard


def _check_nodes(graph: Graph, lines: GraphLines, number: int) -> Iterator[Problem]:
    for variable, node in graph.nodes.items():
        line, name, concept = lines.nodes[variable], excerpt(variable), excerpt(node.concept)
        if not is_standard(variable, number) and variable not in lines.renamed:
            yield error(line, f"the variable {name} should be like s{number}p or s{number}p2")
        if "#" in node.concept:
            yield error(line, f"the concept {concept} holds a '#'")
        elif node.concept != safe_concept(node.concept):
            yield warning(line, f"the concept {concept} should be like 'look-up-05'")
        if len(runs(node.tokens)) > 1:
            yield warning(line, f"{name} has an alignment with a gap, on which ancast crashes")


def _check_references(graph: Graph, lines: GraphLines) -> Iterator[Problem]:
    for index in lines.forward_edges:
        name = excerpt(written_ends(graph.edges[index])[1])
        yield error(lines.edges[index], f"{name} is used before it is defined")
    parents: dict[str, dict[str, int]] = defaultdict(dict)
    for edge, line in zip(graph.edges, lines.edges, strict=True):
        if edge.inverted or edge.role not in CYCLE_ROLES:
            parent, child = written_ends(edge)
            parents[child][parent] = line
    try:
        graphlib.TopologicalSorter(parents).prepare()
    except graphlib.CycleError as found:
        cycle = found.args[1]
        line = max(parents[child][parent] for parent, child in pairwise(cycle))
        yield error(line, f"a cycle through {excerpt(' '.join(cycle))}; invert an edge with -of")


def _check_constant(attribute: Attribute, concept: str, line: int) -> Iterator[Problem]:
    role, value = attribute.role, attribute.value
    if attribute.quoted and (not value or '"' in value):
        yield error(line, "a string cannot be empty or hold a quote")
    if not attribute.quoted and not is_atom(value) and not VARIABLE.fullmatch(value):
        yield error(line, f"the constant {excerpt(value)} needs quotes, or lowercase")
    if not (rules := role_rules(role)):
        return
    if rules.takes == "listed" and value not in inventory(role):
        yield error(line, f"{excerpt(value)} is not a value of :{role}")
    if rules.takes == "node" and (concept, role) not in CONSTANT_ARGUMENTS:
        yield warning(line, f":{role} should have a node, not the constant {excerpt(value)}")
    if concept == "name" and role.startswith("op") and not attribute.quoted:
        yield warning(line, f"the name {excerpt(value)} should be in quotes")
    if role == "modal-strength":
        yield warning(line, "modal strength belongs in the document block")


def _check_roles(graph: Graph, lines: GraphLines) -> Iterator[Problem]:
    edges = [(line, e.source, e.role) for e, line in zip(graph.edges, lines.edges, strict=True)]
    constants = list(zip(graph.attributes, lines.attributes, strict=True))
    branches = sorted(edges + [(line, a.source, a.role) for a, line in constants])
    present = {(source, role) for _, source, role in branches}
    seen: Counter[tuple[str, str]] = Counter()
    for line, source, role in branches:
        seen[source, role] += 1
        if not (rules := role_rules(role)):
            yield error(line, f"unknown role {excerpt(':' + role)}")
        elif seen[source, role] > 1 and not rules.repeats:
            yield warning(line, f"{excerpt(source)} has :{role} more than once")
        elif (numbered := NUMBERED_ROLE.fullmatch(role)) and numbered[2] != "1":
            before = f"{numbered[1]}{int(numbered[2]) - 1}"
            if (source, before) not in present:
                yield warning(line, f"{excerpt(source)} has :{role} but no :{before}")
    for line, _, role in edges:
        if (rules := role_rules(role)) and rules.takes == "listed":
            yield error(line, f":{role} takes a constant, not a node")
    for attribute, line in constants:
        yield from _check_constant(attribute, graph.nodes[attribute.source].concept, line)


def check_graph(graph: Graph, lines: GraphLines, number: int) -> Iterator[Problem]:
    yield from _check_nodes(graph, lines, number)
    yield from _check_references(graph, lines)
    yield from _check_roles(graph, lines)
