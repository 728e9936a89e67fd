"""Our model-labelled documents, joined to the tokens of their public sources."""

import gzip
import json
import re
from dataclasses import dataclass
from functools import cache
from typing import Any

from training.paths import ROOT
from training.readers.tdg import tdg_documents
from training.readers.treebanks import ewt_documents, gum_documents, sentence_rows
from umrparse.document import Document, Relation, Sentence, Token
from umrparse.formats.penman_text import decode_graph

LABELS = ROOT / "training" / "labels"


@dataclass(frozen=True, slots=True)
class Labelled:
    """A document with AMR graphs, and the aspect of each event's variable."""

    document: Document
    aspects: dict[str, str]


@cache
def source_tokens(split: str) -> dict[str, list[list[str]]]:
    treebanks = gum_documents(split) | {
        "ewt-" + re.findall(r"newdoc id = (\S+)", text)[0]: text
        for text in ewt_documents(split).values()
    }
    return {name: document.sentences for name, document in tdg_documents(split).items()} | {
        name: [[row[1] for row in rows] for rows in sentence_rows(text)]
        for name, text in treebanks.items()
    }


def _labelled(entry: dict[str, Any], split: str) -> Labelled:
    sentences = []
    aspects: dict[str, str] = {}
    for index, labels in enumerate(entry["sentences"], entry["first"]):
        words = labels.get("tokens") or source_tokens(split)[entry["id"]][index]
        layers = [
            [Relation(*triple) for triple in labels[n]] for n in ("temporal", "modal", "coref")
        ]
        sentences.append(Sentence([Token(word) for word in words], decode_graph(labels["amr"])))
        sentences[-1].temporal, sentences[-1].modal, sentences[-1].coref = layers
        aspects |= labels["aspect"]
    return Labelled(Document(sentences, id=entry["id"]), aspects)


def labelled_documents(split: str) -> list[Labelled]:
    return [
        _labelled(json.loads(line), split)
        for path in sorted(LABELS.glob(f"{split}*.jsonl.gz"))
        for line in gzip.decompress(path.read_bytes()).splitlines()
    ]
