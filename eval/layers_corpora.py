"""The test sets of the optional layers, as documents for the pipeline and their answers."""

import gzip
import json
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any
from xml.etree import ElementTree

from training.paths import CORPORA
from training.readers.treebanks import sentence_rows
from umrparse.document import Document, Sentence, Token

# Sentence, predicate, argument's head, role.
RoleTriple = tuple[int, int, int, str]


def corpus_text(name: str) -> str:
    return gzip.decompress((CORPORA / name).read_bytes()).decode()


def tokenised(sentences: list[list[str]]) -> Document:
    """Re-DocRED has tokens that are, or hold, white space."""
    return Document([Sentence([Token("".join(w.split()) or "-") for w in s]) for s in sentences])


@dataclass(frozen=True, slots=True)
class TaggedWord:
    """`answers` is empty for a word that is not scored."""

    sentence: int
    words: tuple[int, ...]
    lemma: str
    upos: str
    answers: list[str]


def semeval(name: str) -> Iterator[tuple[list[list[str]], list[TaggedWord]]]:
    """Each document's sentences and words."""
    lines = corpus_text(f"senses/wsd-eval/{name}.gold.key.txt.gz").splitlines()
    answers = {identifier: keys for identifier, *keys in map(str.split, lines)}
    for text in ElementTree.fromstring(corpus_text(f"senses/wsd-eval/{name}.data.xml.gz")):
        sentences: list[list[str]] = [[] for _ in text]
        tagged = []
        for number, (sentence, words) in enumerate(zip(text, sentences, strict=True)):
            for word in sentence:
                start, tags = len(words), word.attrib
                words += (word.text or "").replace("_", " ").split() or ["_"]
                at, keys = tuple(range(start, len(words))), answers.get(tags.get("id", ""), [])
                tagged.append(TaggedWord(number, at, tags["lemma"].lower(), tags["pos"], keys))
        yield sentences, tagged


def ewt_roles(split: str) -> Iterator[tuple[Document, dict[tuple[int, int], str], set[RoleTriple]]]:
    """Each document, its rolesets by sentence and word, and its roles.

    Sentences that PropBank does not cover are left out.
    """
    for text in corpus_text(f"srl/up-ewt/en_ewt-up-{split}.conllu.gz").split("# newdoc")[1:]:
        blocks = [block for block in text.split("\n\n") if "propbank = no-up" not in block]
        sentences = sentence_rows("\n\n".join(blocks))
        rolesets, roles = {}, set()
        for number, rows in enumerate(sentences):
            own = [word for word, row in enumerate(rows) if row[10:] and row[10] not in ("_", "")]
            for column, predicate in enumerate(own, 11):
                rolesets[number, predicate] = rows[predicate][10]
                roles |= {(number, predicate, w, row[column]) for w, row in enumerate(rows)}
        if sentences:
            yield tokenised([[row[1] for row in rows] for rows in sentences]), rolesets, roles


def redocred(split: str) -> list[dict[str, Any]]:
    documents: list[dict[str, Any]] = json.loads(
        corpus_text(f"relations/re-docred/{split}_revised.json.gz")
    )
    return documents
