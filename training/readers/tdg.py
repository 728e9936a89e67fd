"""The temporal dependency graphs of Yao et al. (2020), on Wikinews."""

import gzip
import re
from dataclasses import dataclass

from training.paths import CORPORA

_PENN = {"-LRB-": "(", "-RRB-": ")", "-LSB-": "[", "-RSB-": "]", "-LCB-": "{", "-RCB-": "}"}
_PENN |= {"``": '"', "''": '"', "`": "'", "": "_"}

# Sentence, first token and last token.
Span = tuple[int, int, int]


@dataclass(frozen=True, slots=True)
class TdgEdge:
    """Read as "child `label` parent". `parent` is None for the root."""

    child: Span
    is_time: bool
    parent: Span | None
    label: str


@dataclass(frozen=True, slots=True)
class TdgDocument:
    """Sentence 0 is the publication date."""

    sentences: list[list[str]]
    edges: list[TdgEdge]


def _span(text: str) -> Span:
    sentence, first, last = map(int, text.split("_"))
    return sentence, first, last


def tdg_documents(split: str) -> dict[str, TdgDocument]:
    text = gzip.decompress((CORPORA / f"temporal/tdg-yao2020/{split}.txt.gz").read_bytes()).decode()
    documents = {}
    for name, body in re.findall(
        r'filename:<doc id="(\d+)"[^\n]*\n(.*?)(?=\nfilename:|\Z)', text, re.S
    ):
        lines, rows = (part.strip().split("\n") for part in body.split("EDGE_LIST"))
        sentences = [[_PENN.get(token, token) for token in line.split(" ")] for line in lines]
        edges = [
            TdgEdge(
                _span(child), kind == "Timex", None if parent[0] == "-" else _span(parent), label
            )
            for child, kind, parent, label in map(str.split, rows)
        ]
        documents[f"wikinews-{name}"] = TdgDocument(sentences, edges)
    return documents
