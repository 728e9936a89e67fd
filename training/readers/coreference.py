"""The coreference chains of GUM, LitBank and ECB+."""

import csv
import gzip
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import PurePosixPath
from xml.etree import ElementTree

from training.paths import CORPORA, archive_texts
from training.readers.gum import mentions
from training.readers.treebanks import gum_documents, sentence_rows

_ECB_TOPICS = {"dev": {2, 5, 12, 18, 21, 23, 34, 35}, "test": set(range(36, 46))}
_LITBANK_SENTENCES = 40


@dataclass(frozen=True, slots=True)
class Span:
    chain: str
    sentence: int
    tokens: range
    is_event: bool = False


@dataclass(frozen=True, slots=True)
class Chains:
    sentences: list[list[str]]
    spans: list[Span]


def gum_chains(split: str) -> Iterator[Chains]:
    """Each span is just the mention's head."""
    for conllu in gum_documents(split).values():
        sentences = sentence_rows(conllu)
        spans = [
            Span(mention.entity, number, range(mention.head, mention.head + 1))
            for number, rows in enumerate(sentences)
            for mention in mentions(rows)
        ]
        yield Chains([[row[1] for row in rows] for rows in sentences], spans)


def litbank_chains() -> Iterator[Chains]:
    """The opening of each excerpt."""
    files = dict(archive_texts("coref/litbank/litbank-coref.tar.gz"))
    for name in (name for name in files if name.endswith(".ann")):
        rows = [line.split("\t") for line in files[name].splitlines()]
        chain = {row[1]: row[2] for row in rows if row[0] == "COREF"}
        spans = [
            Span(chain[row[1]], int(row[2]), range(int(row[3]), int(row[5]) + 1))
            for row in rows
            if row[0] == "MENTION" and row[1] in chain and row[2] == row[4]
        ]
        lines = files[name.replace(".ann", ".txt")].splitlines()[:_LITBANK_SENTENCES]
        yield Chains(
            [line.split() for line in lines], [s for s in spans if s.sentence < len(lines)]
        )


def _ecb_document(root: ElementTree.Element, annotated: list[int]) -> Chains:
    sentences: list[list[str]] = [[] for _ in annotated]
    places = {}
    for token in root.iter("token"):
        if (text := re.sub(r"\s", "", token.text or "")) and int(
            token.attrib["sentence"]
        ) in annotated:
            number = annotated.index(int(token.attrib["sentence"]))
            places[token.attrib["t_id"]] = number, len(sentences[number])
            sentences[number].append(text)
    chain = {
        source.attrib["m_id"]: relation.get("note") or relation.attrib["r_id"]
        for relation in root.iterfind("Relations/*")
        for source in relation.iter("source")
    }
    spans = []
    for markable in root.iterfind("Markables/*"):
        found = sorted(places[a.attrib["t_id"]] for a in markable if a.attrib["t_id"] in places)
        if found and found[0][0] == found[-1][0]:
            name, tokens = markable.attrib["m_id"], range(found[0][1], found[-1][1] + 1)
            spans.append(Span(chain.get(name, name), found[0][0], tokens, "ACTION" in markable.tag))
    return Chains(sentences, spans)


def ecb_chains(split: str) -> Iterator[Chains]:
    """Only the sentences that are reliably annotated."""
    listing = gzip.decompress(
        (CORPORA / "coref/ecbplus/ECBplus_coreference_sentences.csv.gz").read_bytes()
    )
    annotated = defaultdict(set)
    for topic, file, sentence in list(csv.reader(listing.decode().splitlines()))[1:]:
        if split == next(
            (name for name, topics in _ECB_TOPICS.items() if int(topic) in topics), "train"
        ):
            annotated[f"{topic}_{file}"].add(int(sentence))
    for path, text in archive_texts("coref/ecbplus/ecbplus-xml.tar.gz", ".xml"):
        if numbers := annotated.get(PurePosixPath(path).stem):
            document = _ecb_document(ElementTree.fromstring(text), sorted(numbers))
            if all(document.sentences):
                yield document
