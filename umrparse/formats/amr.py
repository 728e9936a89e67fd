"""AMR files: graphs in PENMAN notation, each under its `# ::key value` lines."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace

from umrparse.document import Sentence
from umrparse.formats._blocks import Block
from umrparse.formats._scanning import errors_from, split_tokens, with_line_feeds
from umrparse.formats.penman_text import decode_graph, encode_graph
from umrparse.formats.symbols import one_word
from umrparse.graph import Graph
from umrparse.limits import MAX_SENTENCE_TOKENS

_FIELD = re.compile(r"(?<!\S)::([\w-]++)")
_WHOLE_LINE_FIELD = re.compile(r"#\s*+::(snt|tok|node|edge|root)(?:\s++|$)(.*)")
_NODE_LINE = re.compile(r"(\S++)\t[^\t]*+\t([0-9]{1,9})-([0-9]{1,9})")
# These describe one layout of the graph, which writing does not keep.
_LAYOUT_KEYS = ("node", "edge", "root", "alignments")


def _entries(text: str) -> Iterator[Block]:
    """An entry ends where a field or a graph follows its graph, or one of its fields recurs.

    Empty lines play no part, as editors add and remove them.
    """
    entry, keys, last = Block(1), set[str](), ""
    for number, line in enumerate(text.split("\n"), 1):
        stripped = line.strip()
        is_comment = stripped.startswith("#")
        own = {key for key, _ in _fields(stripped)} if is_comment else set()
        next_graph = last.endswith(")") and stripped.startswith("(")
        if (last and own) or next_graph or own & keys & {"id", "snt", "tok"}:
            yield entry
            entry, keys, last = Block(number), set(), ""
        entry.lines.append(line)
        keys |= own
        last = stripped if stripped and not is_comment else last
    yield entry


def _fields(line: str) -> Iterable[tuple[str, str]]:
    """A sentence takes the rest of its line, so that `::` in it stays text."""
    if whole := _WHOLE_LINE_FIELD.match(line):
        return [(whole[1], whole[2])]
    _, *parts = _FIELD.split(line.removeprefix("#"))
    return zip(parts[::2], map(str.strip, parts[1::2]), strict=True)


def _align_by_node_lines(graph: Graph, lines: list[str]) -> None:
    """IBM's `# ::node` lines hold a variable, its concept and a span that excludes its end."""
    for line in lines:
        if (match := _NODE_LINE.fullmatch(line)) and (node := graph.nodes.get(match[1])):
            stop = min(int(match[3]), MAX_SENTENCE_TOKENS)
            graph.nodes[match[1]] = replace(node, tokens=tuple(range(int(match[2]), stop)))


def _within(graph: Graph, count: int) -> Graph:
    """Corpora align some graphs to tokens that they do not give."""
    for variable, node in graph.nodes.items():
        if node.tokens and max(node.tokens) >= count:
            graph.nodes[variable] = replace(node, tokens=())
    for index, attribute in enumerate(graph.attributes):
        if attribute.tokens and max(attribute.tokens) >= count:
            graph.attributes[index] = replace(attribute, tokens=())
    return graph


def _sentence(entry: Block) -> Sentence | None:
    lines = [line for _, line in entry.filled()]
    fields = [field for line in lines if line.startswith("#") for field in _fields(line)]
    meta = {key: value for key, value in fields if key not in _LAYOUT_KEYS}
    has_graph = any(not line.startswith("#") for line in lines)
    if not has_graph and not {"snt", "tok"} & meta.keys():
        return None
    tokens = split_tokens(meta.pop("tok", meta.get("snt", "")), next(entry.filled())[0])
    if not has_graph:
        return Sentence(tokens, meta=meta)
    graph = decode_graph(entry.text, entry.start)
    _align_by_node_lines(graph, [value for key, value in fields if key == "node"])
    return Sentence(tokens, _within(graph, len(tokens)), meta=meta)


def read_amr(text: str, source: str | None = None) -> list[Sentence]:
    """Each entry's tokens (`::tok`, or else `::snt` cut at spaces), graph and other fields.

    Variables stay as written, so they repeat from one sentence to the next.
    """
    with errors_from(source):
        sentences = (_sentence(entry) for entry in _entries(with_line_feeds(text)))
        return [sentence for sentence in sentences if sentence]


def _entry(sentence: Sentence) -> str:
    words = " ".join(map(one_word, sentence.words))
    fields = {key: value for key, value in sentence.meta.items() if _FIELD.fullmatch(f"::{key}")}
    fields |= {"snt": fields.get("snt", words), "tok": words}
    lines = [" ".join([f"# ::{key}", *value.split()]) for key, value in fields.items()]
    if sentence.graph:
        lines.append(encode_graph(sentence.graph, alignments=True))
    return "\n".join(lines) + "\n\n"


def write_amr(sentences: Iterable[Sentence]) -> str:
    """An AMR file with `~e.N` alignments."""
    return "".join(map(_entry, sentences))
