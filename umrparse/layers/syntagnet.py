"""Reads SyntagNet's collocations as edges. Its licence keeps us from shipping them."""

from pathlib import Path

import numpy as np
import yaml
from pydantic import TypeAdapter, ValidationError

from umrparse.errors import InputError
from umrparse.formats.files import read_text
from umrparse.layers.inventory import Indices, Inventory

_COLLOCATIONS = TypeAdapter(dict[str, dict[str, list[str]]])


def read_syntagnet(path: Path, inventory: Inventory) -> Indices:
    """Pairs of synsets, from YAML that lists sense keys under `collocation` for each sense key."""
    return collocation_edges(read_text(path), inventory, str(path))


def collocation_edges(text: str, inventory: Inventory, source: str) -> Indices:
    try:
        entries = _COLLOCATIONS.validate_python(yaml.load(text, yaml.CSafeLoader))
    except (yaml.YAMLError, ValidationError):
        entries = {}
    numbers = {key: number for number, key in enumerate(inventory.keys)}
    pairs = [
        (numbers[key], numbers[other])
        for key, entry in entries.items()
        for other in entry.get("collocation", ())
        if key in numbers and other in numbers
    ]
    if not pairs:
        raise InputError("not SyntagNet's collocations.yaml with WordNet 3.0 sense keys", source)
    return np.take(inventory.synsets, pairs)
