"""The versioned JSON form of a document, which keeps everything that a `Document` holds."""

import json
from collections.abc import Iterator
from typing import Literal

from pydantic import BaseModel, ConfigDict, ValidationError

from umrparse.document import Document, Sentence
from umrparse.errors import InputError
from umrparse.formats._scanning import (
    check_sentence_count,
    check_words,
    errors_from,
    excerpt,
    with_line_feeds,
)
from umrparse.formats.symbols import is_symbol
from umrparse.graph import Graph
from umrparse.limits import MAX_GRAPH_NODES

VERSION = 1


class _Envelope(BaseModel):
    format: Literal["umrparse"]
    version: int


class _File(_Envelope):
    model_config = ConfigDict(strict=True, extra="forbid")
    document: Document


def write_json(document: Document) -> str:
    """One line of JSON."""
    return _File(format="umrparse", version=VERSION, document=document).model_dump_json() + "\n"


def _check_version(text: str) -> None:
    try:
        version = _Envelope.model_validate(json.loads(text)).version
    except json.JSONDecodeError as error:
        raise InputError(f"not JSON: {error.msg}", line=error.lineno) from None
    except (ValueError, RecursionError):
        raise InputError(
            'not umrparse JSON: it needs "format": "umrparse" and a "version"'
        ) from None
    if version != VERSION:
        advice = ": upgrade umrparse" if version > VERSION else ""
        raise InputError(f"the file has version {version}, and this reads {VERSION}{advice}")


def _parse(text: str) -> Document:
    try:
        file = _File.model_validate_json(text)
    except ValidationError as error:
        _check_version(text)
        fault = error.errors()[0]
        place = ".".join(map(str, fault["loc"])) or "the file"
        raise InputError(" ".join(f"{place}: {fault['msg']}".split())) from None
    if file.version != VERSION:
        _check_version(text)
    return file.document


def _graph_faults(graph: Graph, token_count: int) -> Iterator[str]:
    if len(graph.nodes) > MAX_GRAPH_NODES:
        yield f"the graph has more than {MAX_GRAPH_NODES:,} nodes"
    used = [graph.root, *(attribute.source for attribute in graph.attributes)]
    used += [end for edge in graph.edges for end in (edge.source, edge.target)]
    yield from (f"{excerpt(end)} is no node of the graph" for end in used if end not in graph.nodes)
    yield from (f"{excerpt(v)} cannot be a variable" for v in graph.nodes if not is_symbol(v))
    aligned = [node.tokens for node in graph.nodes.values()] + [a.tokens for a in graph.attributes]
    if any(not 0 <= token < token_count for tokens in aligned for token in tokens):
        yield "an alignment is outside the sentence"


def _optional_layer_faults(sentence: Sentence) -> Iterator[str]:
    senses, predicates = sentence.senses, sentence.predicates
    arguments = [argument for predicate in predicates for argument in predicate.arguments]
    tokens = [token for sense in senses for token in sense.tokens] + [p.token for p in predicates]
    tokens += [token for a in arguments for token in (a.first, a.head, a.last)]
    if any(not 0 <= token < len(sentence.tokens) for token in tokens):
        yield "a sense or role is outside the sentence"
    if any(not 0 <= sense.confidence <= 1 for sense in senses):
        yield "a sense's confidence is not between 0 and 1"
    used = [s.variable for s in senses] + [p.variable for p in predicates]
    used += [argument.variable for argument in arguments]
    used += [end.variable for fact in sentence.facts for end in (fact.subject, fact.object)]
    nodes = sentence.graph.nodes if sentence.graph else {}
    yield from (f"{excerpt(v)} is no node of the graph" for v in used if v and v not in nodes)


def _sentence_faults(sentence: Sentence, earlier_variables: set[str]) -> Iterator[str]:
    count = len(sentence.tokens)
    if any(token.head is not None and not 0 <= token.head < count for token in sentence.tokens):
        yield "a token's head is outside the sentence"
    if sentence.confidence is not None and not 0 <= sentence.confidence <= 1:
        yield "the confidence is not between 0 and 1"
    yield from _optional_layer_faults(sentence)
    if graph := sentence.graph:
        yield from _graph_faults(graph, count)
        repeated = (variable for variable in graph.nodes if variable in earlier_variables)
        yield from (f"{excerpt(variable)} is also in an earlier sentence" for variable in repeated)


def read_json(text: str, source: str | None = None) -> Document:
    """Read what `write_json` wrote. A malformed or newer file raises `InputError`."""
    with errors_from(source):
        document = _parse(with_line_feeds(text))
        check_sentence_count(len(document.sentences))
        variables: set[str] = set()
        for number, sentence in enumerate(document.sentences, 1):
            check_words(sentence.words)
            for fault in _sentence_faults(sentence, variables):
                raise InputError(f"sentence {number}: {fault}")
            variables.update(sentence.graph.nodes if sentence.graph else ())
    return document
