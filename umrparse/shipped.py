"""Where the package keeps its own weights."""

from pathlib import Path

WEIGHTS = Path(__file__).parent / "weights"
