"""What can be computed, and how."""

from enum import StrEnum


class Metric(StrEnum):
    ANCAST = "ancast"
    SMATCH = "smatch"
    JUMATCH = "jumatch"


class Mode(StrEnum):
    """`COMPATIBLE` gives the numbers of `ancast` 0.1.1; `CORRECTED` mends its faults."""

    COMPATIBLE = "compatible"
    CORRECTED = "corrected"
