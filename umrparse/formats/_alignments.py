"""Alignments between 0-based token indices and UMR's 1-based, inclusive ranges."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import replace

from umrparse.formats._blocks import Block
from umrparse.formats._scanning import excerpt
from umrparse.formats.reading import Repair
from umrparse.graph import Graph

_RANGE = re.compile(r"([0-9]{1,9})(?:-([0-9]{1,9}))?")
_UNALIGNED = ("0-0", "-1--1", "")


def runs(tokens: Iterable[int]) -> list[range]:
    """The stretches of consecutive indices, in ascending order."""
    found: list[range] = []
    for token in sorted(set(tokens)):
        start = found.pop().start if found and found[-1].stop == token else token
        found.append(range(start, token + 1))
    return found


def longest_run(tokens: Iterable[int]) -> tuple[int, ...]:
    longest = max(runs(tokens), key=len, default=range(0))
    return tuple(longest)


def write_ranges(tokens: Iterable[int]) -> str:
    return ",".join(f"{run.start + 1}-{run.stop}" for run in runs(tokens)) or "0-0"


def read_ranges(text: str, token_count: int) -> tuple[int, ...] | None:
    """The indices in `2-2,5-6`, or None unless each range lies within the sentence."""
    if text in _UNALIGNED:
        return ()
    tokens: set[int] = set()
    for written in text.split(",", token_count):
        if not (match := _RANGE.fullmatch(written)):
            return None
        first, last = int(match[1]), int(match[2] or match[1])
        if not 1 <= first <= last <= token_count:
            return None
        tokens.update(range(first - 1, last))
    return tuple(sorted(tokens))


def _fault(ranges: str, written: str, tokens: tuple[int, ...] | None, count: int) -> str | None:
    if tokens is None:
        return f"{excerpt(ranges)} is no range within the {count} tokens; left unaligned"
    standard = write_ranges(tokens)
    if written.replace(", ", ",") != f" {standard}":
        return f"irregular alignment {excerpt(written)}; read as {excerpt(' ' + standard)}"
    return None


def read_alignments(
    block: Block, graph: Graph, token_count: int, renamed: Mapping[str, str]
) -> list[Repair]:
    """Put the block's alignments on the graph's nodes."""
    faults: list[tuple[int, str | None]] = []
    losses: list[Repair] = []
    unlisted = dict.fromkeys(graph.nodes)
    for number, line in block.filled():
        name, colon, written = line.partition(":")
        name, ranges = name.strip(), "".join(written.split())
        variable = name if name in unlisted else renamed.get(name, name)
        if line[0] in "(:":
            message = f"{excerpt(line)} lacks its block header; not read"
            losses = losses or [Repair(number, message, "triples", loss=True)]
        elif not colon:
            faults.append((number, f"{excerpt(line)} is no alignment; ignored"))
        elif variable not in graph.nodes:
            faults.append((number, f"{excerpt(name)} is no node of this sentence; ignored"))
        else:
            tokens = read_ranges(ranges, token_count)
            faults.append((number, _fault(ranges, written, tokens, token_count)))
            node = graph.nodes[variable]
            if variable not in unlisted:
                faults.append((number, f"{excerpt(name)} is aligned twice; kept both"))
                tokens = tuple(sorted({*node.tokens, *(tokens or ())}))
            if tokens:
                graph.nodes[variable] = replace(node, tokens=tokens)
            unlisted.pop(variable, None)
    if unlisted:
        names = excerpt(" ".join(unlisted))
        faults.append((block.start, f"no alignment line for {names}; left unaligned"))
    return losses + [Repair(number, fault, "alignment") for number, fault in faults if fault]
