"""What each stage of the pipeline made of each sentence, for the page and for the JSON endpoint."""

import json
from collections import defaultdict
from dataclasses import dataclass
from typing import Any

from umrparse.document import Layer
from umrparse.formats.json_format import write_json
from umrparse.formats.penman_text import encode_graph
from umrparse.links import Link, Position
from umrparse.trace import SentenceTrace, Trace
from umrparse.viewer.figures import Figure, figure


@dataclass(frozen=True, slots=True)
class WordTriple:
    """A link with its ends spelt out. It is `lost` if anchoring found no node for it."""

    layer: Layer
    first: str
    label: str
    second: str
    lost: bool


@dataclass(frozen=True, slots=True)
class Stages:
    trace: SentenceTrace
    candidates: dict[str, Figure]
    triples: list[WordTriple]


def _spelt(trace: Trace, end: Position | str) -> str:
    if isinstance(end, str):
        return end
    word = trace.sentences[end.sentence].words[end.word]
    return f"{word.text} ({end.sentence + 1}.{end.word + 1})"


def _home(link: Link) -> int:
    """The sentence of a link's later end."""
    ends = (link.first, link.second)
    return max((end.sentence for end in ends if isinstance(end, Position)), default=0)


def _triples(trace: Trace) -> defaultdict[int, list[WordTriple]]:
    lost = set(trace.lost)
    triples = defaultdict(list)
    for link in dict.fromkeys([*trace.links, *trace.lost]):
        first, second = _spelt(trace, link.first), _spelt(trace, link.second)
        triples[_home(link)].append(WordTriple(link.layer, first, link.label, second, link in lost))
    return triples


def sentence_stages(trace: Trace) -> list[Stages]:
    triples = _triples(trace)
    return [
        Stages(
            sentence,
            {name: figure(graph, {}) for name, graph in sentence.candidates.items()},
            triples[position],
        )
        for position, sentence in enumerate(trace.sentences)
    ]


def _sentence_data(sentence: SentenceTrace) -> dict[str, Any]:
    columns = ("text", "lemma", "upos", "xpos", "head", "deprel")
    return {
        "words": [
            {name: getattr(word, name) for name in columns} | {"feats": dict(word.feats)}
            for word in sentence.words
        ],
        "candidates": {name: encode_graph(graph) for name, graph in sentence.candidates.items()},
        "chosen": sentence.chosen,
        "rules": sentence.rules,
    }


def _link_data(link: Link) -> dict[str, Any]:
    return {"layer": link.layer, "first": link.first, "label": link.label, "second": link.second}


def trace_data(trace: Trace) -> dict[str, Any]:
    """The trace in plain values, for JSON. A word is a pair of 0-based indices."""
    return {
        "sentences": [_sentence_data(sentence) for sentence in trace.sentences],
        "links": [_link_data(link) for link in trace.links],
        "lost": [_link_data(link) for link in trace.lost],
        "document": json.loads(write_json(trace.document)),
    }
