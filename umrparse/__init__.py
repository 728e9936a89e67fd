"""English text in, Uniform Meaning Representation out."""

from umrparse.document import Document, Relation, Sentence, Token
from umrparse.errors import InputError, ModelError, UmrparseError
from umrparse.graph import Attribute, Edge, Graph, Node

__all__ = [
    "Attribute",
    "Document",
    "Edge",
    "Graph",
    "InputError",
    "ModelError",
    "Node",
    "Relation",
    "Sentence",
    "Token",
    "UmrparseError",
]
