"""Every document-level corpus in one form: words, their states, and links between words."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache
from itertools import accumulate, pairwise

from torch import Tensor

from training.analysis import analysed
from training.readers.coreference import Chains
from training.readers.model_labelled import Labelled, labelled_documents
from training.readers.tdg import TdgDocument, tdg_documents
from training.states import document_states
from umrparse.convert.converter import Converter
from umrparse.discourse.events import ASPECTS
from umrparse.discourse.mentions import Mentions, find_mentions, head_word
from umrparse.document import DOCUMENT_TIME, KEYWORDS, LAYERS, Document, Sentence, Token
from umrparse.links import Link, Position
from umrparse.syntax.words import split_words
from umrparse.variables import name_variables

_FUNCTION_WORDS = frozenset({"PUNCT", "ADP", "AUX", "CCONJ", "SCONJ", "PART", "INTJ"})
_TDG_LABELS = {"included": "contained", "Depend-on": "depends-on"}


@dataclass(frozen=True, slots=True)
class Annotated:
    convention: str
    sentences: list[Sentence]
    states: list[Tensor]
    mentions: list[Mentions]
    links: list[Link]
    aspects: dict[Position, str] = field(default_factory=dict)


def _from_labels(labelled: Labelled, converter: Converter) -> Annotated:
    """The graphs go through the converter, so that the mentions are those a parse would have."""
    document = analysed(labelled.document)
    places: dict[str, Position] = {}
    for number, sentence in enumerate(document.sentences):
        assert sentence.graph
        spelt = {a.source: a.tokens for a in sentence.graph.attributes}
        for variable, node in sentence.graph.nodes.items():
            name = sentence.graph.child(variable, "name")
            if span := node.tokens or spelt.get(name or "", ()):
                places[variable] = Position(number, head_word(span, sentence.tokens))
    aspects = {places[v]: aspect for v, aspect in labelled.aspects.items() if v in places}
    sentences = []
    for number, sentence in enumerate(document.sentences):
        assert sentence.graph
        certain = {
            word: {
                name: float(name == aspects.get(Position(number, word), "none")) for name in ASPECTS
            }
            for word in range(len(sentence.tokens))
        }
        graph = converter.convert(sentence.graph, sentence.tokens, certain).graph
        kept = {
            v: Position(number, head_word(n.tokens, sentence.tokens))
            for v, n in graph.nodes.items()
            if n.tokens
        }
        places |= {v: place for v, place in kept.items() if v in sentence.graph.nodes}
        sentences.append(Sentence(sentence.tokens, name_variables(graph, number + 1)))
    mentions = [find_mentions(sentence) for sentence in sentences]
    links = [
        Link(layer, places.get(r.first, r.first), r.label, places[r.second])
        for sentence in document.sentences
        for layer in LAYERS
        for r in sentence.layer(layer)
        if r.second in places and (r.first in places or r.first in KEYWORDS)
    ]
    states = document_states([sentence.words for sentence in sentences])
    return Annotated("umr", sentences, states, mentions, links, aspects)


@cache
def model_labelled(split: str) -> list[Annotated]:
    converter = Converter()
    return [_from_labels(labelled, converter) for labelled in labelled_documents(split)]


class _Text:
    """A corpus's tokens as syntactic words."""

    def __init__(self, tokens: Sequence[Sequence[str]]) -> None:
        document = Document([Sentence([Token(token) for token in own]) for own in tokens])
        self.sentences = analysed(document).sentences
        self.states = document_states([sentence.words for sentence in self.sentences])
        self._starts = [[0, *accumulate(len(split_words(t)) for t in own)] for own in tokens]

    def head(self, sentence: int, tokens: range) -> Position:
        starts = self._starts[sentence]
        span = range(starts[tokens.start], starts[tokens.stop])
        return Position(sentence, head_word(span, self.sentences[sentence].tokens))


def _from_tdg(document: TdgDocument) -> Annotated:
    text = _Text(document.sentences[1:])
    mentions = [Mentions() for _ in text.sentences]

    def place(span: tuple[int, int, int]) -> Position | str:
        return text.head(span[0] - 1, range(span[1], span[2] + 1)) if span[0] else DOCUMENT_TIME

    links = []
    for edge in document.edges:
        if isinstance(child := place(edge.child), Position):
            if edge.is_time:
                mentions[child.sentence].times[child.word] = ""
            else:
                mentions[child.sentence].events[child.word] = []
            if edge.parent:
                links.append(
                    Link(
                        "temporal",
                        place(edge.parent),
                        _TDG_LABELS.get(edge.label, edge.label),
                        child,
                    )
                )
    return Annotated("tdg", text.sentences, text.states, mentions, links)


def temporal_graphs(split: str) -> list[Annotated]:
    return [_from_tdg(document) for document in tdg_documents(split).values()]


def _content_words(sentence: Sentence) -> Mentions:
    """Without a graph, any content word may be a mention."""
    mentions = Mentions()
    for index, word in enumerate(sentence.tokens):
        is_modifier = word.upos in ("ADJ", "ADV") and word.deprel in ("amod", "advmod")
        if word.upos == "VERB":
            mentions.events[index] = []
        elif is_modifier and word.text.islower() and word.lemma not in ("here", "there", "then"):
            continue
        elif word.upos not in _FUNCTION_WORDS and word.deprel not in ("det", "flat"):
            mentions.entities[index] = ""
    return mentions


def chain_corpus(convention: str, documents: Iterable[Chains]) -> Iterator[Annotated]:
    for document in documents:
        text = _Text(document.sentences)
        mentions = [_content_words(sentence) for sentence in text.sentences]
        # Where mentions share a head, as a list and its first member do, the first found stays.
        spans = {text.head(s.sentence, s.tokens): s for s in reversed(document.spans)}
        chains: dict[str, list[Position]] = {}
        for place in sorted(spans):
            chains.setdefault(spans[place].chain, []).append(place)
        links = [
            Link("coref", first, "same-event" if spans[second].is_event else "same-entity", second)
            for chain in chains.values()
            for first, second in pairwise(chain)
        ]
        yield Annotated(convention, text.sentences, text.states, mentions, links)
