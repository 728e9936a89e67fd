"""Scores of the syntax stage on UD development data."""

import gzip
import re
import textwrap
from collections import Counter
from collections.abc import Iterable

from training.paths import CORPORA
from training.readers.treebanks import ewt_documents, gum_documents
from umrparse.document import Document, Sentence, Token
from umrparse.formats.conllu import read_conllu
from umrparse.scoring.text_table import Table
from umrparse.syntax.analyser import Analyser


def treebanks() -> dict[str, list[str]]:
    pud = gzip.decompress((CORPORA / "ud/pud/en_pud-ud-test.conllu.gz").read_bytes()).decode()
    return {
        "PUD": [pud],
        "EWT dev": list(ewt_documents("dev").values()),
        "GUM dev": list(gum_documents("dev").values()),
    }


def paragraphs(files: Iterable[str]) -> list[Document]:
    parts = (part for text in files for part in re.split(r"(?m)^# newpar\b.*\n", text))
    return [document for part in parts if "\t" in part for document in read_conllu(part)]


def _spans(document: Document) -> dict[str, set[tuple[int | None, int | None]]]:
    return {
        "sentence": {(s.tokens[0].start, s.tokens[-1].end) for s in document.sentences},
        "word": {(t.start, t.end) for s in document.sentences for t in s.tokens},
    }


def segmentation(analyser: Analyser, gold: Iterable[Document]) -> dict[str, float]:
    """F1 of exact spans, with each paragraph given as one line."""
    matched, total = Counter[str](), Counter[str]()
    for document in gold:
        running = Document([], (document.text or "").replace("\n", " "))
        found = _spans(Document(list(analyser.segment(running))))
        for unit, spans in _spans(document).items():
            matched[unit] += 2 * len(spans & found[unit])
            total[unit] += len(spans) + len(found[unit])
    return {f"{unit} F1": 100 * matched[unit] / total[unit] for unit in total}


def wrapping(analyser: Analyser, gold: Iterable[Document]) -> dict[str, float]:
    """The share of paragraphs with the same words and sentences when wrapped at 72 columns."""

    def words(text: str) -> list[list[str]]:
        return [sentence.words for sentence in analyser.segment(Document([], text))]

    texts = [(document.text or "").replace("\n", " ") for document in gold]
    same = [words(t) == words(textwrap.fill(t, 72, break_long_words=False)) for t in texts]
    return {"same when wrapped": 100 * sum(same) / len(same)}


def analysis(analyser: Analyser, gold: Iterable[Document]) -> dict[str, float]:
    """Accuracy from gold words, over the sentences whose words we would not split further."""
    right, n_words = Counter[str](), 0
    for sentence in (sentence for document in gold for sentence in document.sentences):
        bare = Document([Sentence([Token(word) for word in sentence.words])])
        found = analyser.analyse(bare).sentences[0].tokens
        if len(found) == len(sentence.tokens):
            n_words += len(found)
            for token, expected in zip(found, sentence.tokens, strict=True):
                attached = token.head == expected.head
                right["UPOS"] += token.upos == expected.upos
                right["lemma"] += token.lemma == expected.lemma
                right["UAS"] += attached
                right["LAS"] += attached and token.deprel == expected.deprel
    return {name: 100 * count / n_words for name, count in right.items()}


def syntax_scores() -> Table:
    analyser, rows = Analyser(), []
    for name, files in treebanks().items():
        gold = paragraphs(files)
        scores = segmentation(analyser, gold) | wrapping(analyser, gold) | analysis(analyser, gold)
        rows.append([name, *(f"{score:.1f}" for score in scores.values())])
    return Table(["data", *scores], rows)
