"""English text in, Uniform Meaning Representation out."""

from typing import TYPE_CHECKING

from umrparse.document import Document, Relation, Sentence, Token
from umrparse.errors import InputError, ModelError, UmrparseError
from umrparse.graph import Attribute, Edge, Graph, Node

if TYPE_CHECKING:
    from umrparse.pipeline import Pipeline

__all__ = [
    "Attribute",
    "Document",
    "Edge",
    "Graph",
    "InputError",
    "ModelError",
    "Node",
    "Pipeline",
    "Relation",
    "Sentence",
    "Token",
    "UmrparseError",
]


def __getattr__(name: str) -> "type[Pipeline]":
    """The pipeline is imported on demand, because it brings in torch."""
    if name != "Pipeline":
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from umrparse.pipeline import Pipeline

    return Pipeline
