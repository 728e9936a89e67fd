"""The first block of a sentence: meta-info, number, tokens, comments and glosses."""

import datetime
import re
from contextlib import suppress
from dataclasses import replace
from urllib.parse import quote, unquote

from umrparse.document import Document, Sentence
from umrparse.formats._alignments import longest_run, read_ranges, runs, write_ranges
from umrparse.formats._blocks import META_INFO, SENTENCE_NUMBER, SEPARATOR, Block, is_structural
from umrparse.formats._scanning import excerpt, split_tokens
from umrparse.formats.reading import Repair
from umrparse.formats.symbols import one_line, one_word
from umrparse.graph import Graph

EMPTY_CONCEPT = "umr-empty"
COMMENTS = "#"  # the key of a sentence's comment lines in `Sentence.meta`
_GLOSS = re.compile(r"[A-Za-z][\w ()-]{0,60}:(?=\s|$)")
_TOKEN_LINES = ("Index:", "Words:")


def _read_fields(line: str, number: int, meta: dict[str, str]) -> list[Repair]:
    repairs = []
    for written in filter(None, map(str.strip, line.split("::"))):
        key, equals, value = written.partition("=")
        meta[key.strip()] = value.strip()
        if not equals:
            repairs.append(
                Repair(number, f"{excerpt(written)} is not 'key = value'; kept as a key")
            )
    return repairs


def _read_text_after_number(text: str, line: int, sentence: Sentence) -> list[Repair]:
    """UMR 1.0 had the tokens there, and no Words line."""
    if not text.strip():
        return []
    sentence.tokens = sentence.tokens or split_tokens(text, line)
    return [Repair(line, "text follows the sentence number; read unless there is a Words line")]


def _read_other(line: str, number: int, sentence: Sentence, comments: list[str]) -> list[Repair]:
    meta = sentence.meta
    if line.startswith("#"):
        comments += [line] if line.strip("#") else []
    elif (gloss := _GLOSS.match(line)) and gloss[0] not in meta:
        meta[gloss[0]] = line[gloss.end() :].strip()
    elif line.startswith("("):
        return [Repair(number, "a graph without its block header; not read", "graph", loss=True)]
    elif sentence.tokens:
        message = f"{excerpt(line)} may be tokens, which must be on one line; not read"
        return [Repair(number, message, loss=True)]
    else:
        comments.append(f"# {line}")
        return [Repair(number, f"stray {excerpt(line)}; kept as a comment")]
    return []


def read_heading(block: Block, later: list[str]) -> tuple[Sentence, list[Repair]]:
    """The tokens and meta-info of a sentence whose other blocks had the comments `later`."""
    sentence = Sentence([])
    repairs: list[Repair] = []
    comments: list[str] = []
    index = None
    for line, text in block.filled():
        if text.startswith("Words:"):
            sentence.tokens = split_tokens(text.removeprefix("Words:"), line)
        elif text.startswith("Index:"):
            index = line, text.removeprefix("Index:").split()
        elif match := META_INFO.match(text):
            repairs += _read_fields(text[match.end() :], line, sentence.meta)
        elif match := SENTENCE_NUMBER.match(text):
            repairs += _read_text_after_number(match[2], line, sentence)
        else:
            repairs += _read_other(text, line, sentence, comments)
    count = len(sentence.tokens)
    if index and index[1] and not count:
        repairs.append(Repair(index[0], "an Index line has no Words line; no tokens", loss=True))
    elif index and index[1] != [str(n + 1) for n in range(count)]:
        repairs.append(Repair(index[0], f"Index does not run from 1 to {count}; went by Words"))
    if comments or later:
        sentence.meta[COMMENTS] = "\n".join(comments + later)
    return sentence, repairs


def _restore_alignments(graph: Graph, written: str, token_count: int) -> None:
    """An alignment line that has been edited since it was written wins over the meta-info."""
    for entry in written.split(";"):
        variable, _, ranges = entry.partition(":")
        node, tokens = graph.nodes.get(variable), read_ranges(ranges, token_count)
        if node and tokens and node.tokens == longest_run(tokens):
            graph.nodes[variable] = replace(node, tokens=tokens)


def take_sentence_fields(sentence: Sentence, number: int) -> None:
    """Move the fields that `write_heading` adds out of `meta`, to where they came from."""
    meta, graph = sentence.meta, sentence.graph
    if meta.get("sent_id") == f"s{number}":
        del meta["sent_id"]
    with suppress(KeyError, ValueError):
        if 0 <= float(meta["confidence"]) <= 1:
            sentence.confidence = float(meta.pop("confidence"))
    sentence.fallbacks = [unquote(name) for name in meta.pop("fallbacks", "").split(",") if name]
    split = meta.pop("split_alignments", "")
    if graph and split:
        _restore_alignments(graph, split, len(sentence.tokens))
    if meta.get("graph") == "none":
        del meta["graph"]
        if graph and [node.concept for node in graph.nodes.values()] == [EMPTY_CONCEPT]:
            sentence.graph = None


def take_document_fields(document: Document) -> None:
    meta = document.sentences[0].meta
    if "doc_id" in meta:
        document.id = unquote(meta.pop("doc_id"))
    with suppress(KeyError, ValueError):
        document.date = datetime.date.fromisoformat(meta["doc_date"])
        del meta["doc_date"]


def _own_fields(document: Document, sentence: Sentence, number: int) -> dict[str, str]:
    nodes = sentence.graph.nodes if sentence.graph else {}
    split = (f"{v}:{write_ranges(n.tokens)}" for v, n in nodes.items() if len(runs(n.tokens)) > 1)
    fields = {
        "doc_id": quote(document.id) if number == 1 and document.id else "",
        "doc_date": document.date.isoformat() if number == 1 and document.date else "",
        "confidence": "" if sentence.confidence is None else repr(float(sentence.confidence)),
        "fallbacks": ",".join(map(quote, sentence.fallbacks)),
        "split_alignments": ";".join(split),
        "graph": "" if sentence.graph else "none",
    }
    return {key: value for key, value in fields.items() if value}


def _meta_info(fields: dict[str, str]) -> str:
    pairs = (f"{one_word(key).replace('=', '_')} = {value}" for key, value in fields.items())
    # A field ends at `::`, so a space goes between any two colons.
    return " :: ".join(["# meta-info", *(re.sub(":(?=:)", ": ", one_line(p)) for p in pairs)])


def _token_lines(sentence: Sentence) -> list[str]:
    indices, words = [], []
    for index, word in enumerate(map(one_word, sentence.words), 1):
        # A second space after `#` keeps tools from finding a block header among the tokens.
        width = max(len(word) + word.endswith("#"), len(str(index)))
        indices.append(str(index).ljust(width))
        words.append(word.ljust(width))
    rows = zip(_TOKEN_LINES, (indices, words), strict=True)
    return [" ".join([name, *cells]).rstrip() for name, cells in rows if cells]


def _comment(text: str) -> str:
    """A comment that no reader takes for a line with a meaning."""
    line = one_line(f"# {text.lstrip('# ')}")
    return f"# - {line[1:].lstrip()}" if is_structural(line) else line


def write_heading(document: Document, sentence: Sentence, number: int) -> list[str]:
    meta = {"sent_id": f"s{number}", **sentence.meta}
    comments = [_comment(line) for line in meta.pop(COMMENTS, "").splitlines()]
    glosses = [key for key in meta if _GLOSS.fullmatch(key) and key not in _TOKEN_LINES]
    gloss_lines = [one_line(f"{key} {meta.pop(key)}") for key in glosses]
    meta_info = _meta_info(meta | _own_fields(document, sentence, number))
    opening = [SEPARATOR, meta_info, *comments, f"# :: snt{number}"]
    return opening + _token_lines(sentence) + gloss_lines
