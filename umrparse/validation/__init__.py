"""Checks UMR files: layout, variables, alignments, labels and temporal consistency."""

from umrparse.formats.umr_reader import read_umr
from umrparse.validation.events import check_events
from umrparse.validation.graphs import check_graph
from umrparse.validation.layout import check_layout
from umrparse.validation.problems import Problem, error, warning
from umrparse.validation.triples import check_triples

__all__ = ["Problem", "validate"]


def validate(text: str, source: str | None = None) -> list[Problem]:
    """The problems of a UMR file's text, in line order.

    Raises `InputError`, naming `source`, for text that is not UMR at all or is too large.
    """
    reading = read_umr(text, source)
    if not reading.lines:
        return [error(1, "the file is empty")]
    problems = [error(repair.line, repair.fault) for repair in reading.repairs]
    damaged = {loss.sentence for loss in reading.losses}
    for index, lines in enumerate(reading.lines):
        if graph := reading.document.sentences[index].graph:
            problems += check_graph(graph, lines.graph, lines.number)
        elif index not in damaged:
            problems.append(warning(lines.start, "the sentence has no graph"))
    problems += [*check_layout(text, reading), *check_triples(reading), *check_events(reading)]
    return sorted(problems, key=lambda problem: problem.line)
