"""What validation finds."""

from dataclasses import dataclass
from typing import Literal

Severity = Literal["error", "warning"]


@dataclass(frozen=True, slots=True)
class Problem:
    """An error breaks the specification. A warning leaves the meaning clear."""

    line: int
    severity: Severity
    message: str


def error(line: int, message: str) -> Problem:
    return Problem(line, "error", message)


def warning(line: int, message: str) -> Problem:
    return Problem(line, "warning", message)
