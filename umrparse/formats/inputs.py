"""Reads what the pipeline takes as input."""

from pathlib import Path, PurePath

from umrparse.document import Document, Sentence
from umrparse.errors import InputError
from umrparse.formats.conllu import read_conllu
from umrparse.formats.files import whole_document
from umrparse.formats.umr_reader import read_umr
from umrparse.syntax.tokens import (
    check_running_text,
    check_sentence,
    check_text,
    spaced_lines,
    split_token,
)

INPUT_FORMATS = ("text", "lines", "tokens", "conllu", "umr", "json")
EXTENSIONS = {
    ".txt": "text",
    ".lines": "lines",
    ".tok": "tokens",
    ".tokens": "tokens",
    ".conllu": "conllu",
    ".umr": "umr",
    ".json": "json",
    ".jsonl": "jsonl",
    ".ndjson": "jsonl",
}


def format_of(path: str | Path) -> str:
    """The input format that a file's extension stands for; running text if it stands for none."""
    return EXTENSIONS.get(PurePath(path).suffix.lower(), "text")


def read_input(text: str, input_format: str, source: str | None = None) -> Document:
    """Read one document. Running text has no sentences until it has been through syntax.

    >>> read_input("I won't go.", "lines").sentences[0].words
    ['I', 'wo', "n't", 'go', '.']
    >>> read_input("I won't go.", "tokens").sentences[0].words
    ['I', "won't", 'go.']
    """
    documents = read_documents(text, input_format, source)
    if len(documents) > 1:
        reason = f"holds {len(documents)} documents (# newdoc), where one is expected"
        raise InputError(reason, source)
    return documents[0]


def read_documents(text: str, input_format: str, source: str | None = None) -> list[Document]:
    """Like `read_input`, but CoNLL-U may hold several documents."""
    match input_format:
        case "text":
            check_running_text(text, source)
            return [Document([], text)]
        case "lines" | "tokens":
            return [_read_lines(text, source, split=input_format == "lines")]
        case "conllu":
            return read_conllu(text, source)
        case "umr":
            return [_not_empty(whole_document(read_umr(text, source), source), source)]
        case "json":
            # Its validation library is slow to load, and other input does without it.
            from umrparse.formats.json_format import read_json

            return [_not_empty(read_json(text, source), source)]
    raise InputError(f"{input_format!r} is not one of {', '.join(INPUT_FORMATS)}", source)


def _not_empty(document: Document, source: str | None) -> Document:
    if not document.sentences:
        check_text(document.text or "", source)
    return document


def _read_lines(text: str, source: str | None, *, split: bool) -> Document:
    check_text(text, source)
    sentences: list[Sentence] = []
    for line, tokens in spaced_lines(text):
        words = [word for token in tokens for word in split_token(token, text)]
        check_sentence(len(sentences) + 1, len(words), source, line)
        sentences.append(Sentence(words if split else tokens))
    return Document(sentences, text)
