"""Reads the rule tables of heuristics/."""

import csv
from importlib.resources import files
from pathlib import Path


def read_table(name: str, overrides: Path | None = None) -> list[dict[str, str]]:
    """The rows of `name`.tsv, from the folder `overrides` if it has that file."""
    filename = f"{name}.tsv"
    own = overrides / filename if overrides else None
    path = own if own and own.exists() else files("umrparse.heuristics") / filename
    lines = path.read_text(encoding="utf-8-sig").splitlines()
    rows = (line for line in lines if line.strip() and not line.startswith("#"))
    return list(csv.DictReader(rows, delimiter="\t", quoting=csv.QUOTE_NONE, restval=""))
