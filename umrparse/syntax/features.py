"""Morphological features as CoNLL-U writes them: `Number=Sing|Person=3`."""

from collections.abc import Mapping
from functools import lru_cache


@lru_cache(maxsize=4096)
def read_features(column: str) -> Mapping[str, str]:
    """Tokens with the same features share one mapping."""
    pairs = (feature.partition("=") for feature in column.split("|"))
    return {name: value for name, _, value in pairs if value}


def write_features(features: Mapping[str, str]) -> str:
    return "|".join(f"{name}={value}" for name, value in features.items())
