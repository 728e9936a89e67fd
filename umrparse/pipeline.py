"""The stages, in order."""

import datetime
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

from torch import Tensor

from umrparse.amr.aligner import Aligner
from umrparse.amr.ensemble import Ensemble
from umrparse.convert.converter import Converter
from umrparse.discourse.anchoring import anchor
from umrparse.discourse.coreference import CoreferenceParser, coreference_units
from umrparse.discourse.events import EventTagger, WordTags
from umrparse.discourse.mentions import Mentions, find_mentions
from umrparse.discourse.modal import ModalParser, modal_units
from umrparse.discourse.pronouns import settle_pronouns
from umrparse.discourse.temporal import TemporalParser, temporal_units
from umrparse.discourse.times import TimePlacer
from umrparse.document import LAYERS, Document, Layer, Sentence
from umrparse.encoder.encoder import Encoder
from umrparse.links import Link, Position
from umrparse.syntax.analyser import Analyser
from umrparse.syntax.regroup import restore_tokens
from umrparse.trace import SentenceTrace, Trace
from umrparse.variables import name_variables

Progress = Callable[[int, int], None]
# Sentences go through the neural stages this many at a time, which bounds their memory.
_SLICE = 128


def _open_layers(sentences: Sequence[Sentence]) -> list[set[Layer]]:
    """What to fill in: layers that the whole document lacks, and all of a new graph's."""
    empty = [{layer for layer in LAYERS if not sentence.layer(layer)} for sentence in sentences]
    missing = set(LAYERS).intersection(*empty)
    return [missing if s.graph else own for s, own in zip(sentences, empty, strict=True)]


class Pipeline:
    """English text in, UMR out. Load it once and call it for each document, from one thread.

    `amr` adds outside parsers to the ensemble, and `fast` runs one shipped member of it.
    `layers` adds any of `senses`, `roles` and `relations`, which read the last three arguments.
    The other arguments replace the UDPipe model, the encoder's folder and rule tables.
    """

    def __init__(
        self,
        *,
        ud_model: Path | None = None,
        encoder: Path | None = None,
        amr: Sequence[str] = (),
        heuristics: Path | None = None,
        fast: bool = False,
        device: str = "cpu",
        layers: Sequence[str] = (),
        wordnet: Path | None = None,
        syntagnet: Path | None = None,
        verbatlas: Path | None = None,
    ) -> None:
        self._layers = None
        if layers or wordnet or syntagnet or verbatlas:
            from umrparse.layers.stage import OptionalLayers

            self._layers = OptionalLayers(layers, heuristics, wordnet, syntagnet, verbatlas)
        self._converter = Converter(heuristics)
        self._times = TimePlacer(heuristics)
        self._analyser = Analyser(ud_model)
        self._encoder = Encoder(encoder, device=device)
        self._ensemble = Ensemble(amr, fast, device)
        self._aligner = Aligner()
        self._tagger = EventTagger()
        self._modal = ModalParser()
        self._temporal = TemporalParser()
        self._coreference = CoreferenceParser()

    def __call__(
        self,
        source: str | Document,
        *,
        date: datetime.date | None = None,
        progress: Progress | None = None,
    ) -> Document:
        """Parse running text, or complete a document, whose tokens, graphs and triples are kept.

        `date` is the day on which it was written. `progress` gets the sentences done and in all.
        """
        return self.trace(source, date=date, progress=progress).document

    def trace(
        self,
        source: str | Document,
        *,
        date: datetime.date | None = None,
        progress: Progress | None = None,
    ) -> Trace:
        """Like a call, but with what each stage made."""
        given = Document([], text=source) if isinstance(source, str) else source
        document = self._analyser.analyse(replace(given, date=date or given.date))
        sentences = document.sentences
        parsed = {number for number, sentence in enumerate(sentences) if sentence.graph is None}
        open_layers = _open_layers(sentences)
        taken = {variable for s in sentences if s.graph for variable in s.graph.nodes}

        states: list[Tensor] = []
        tags: list[WordTags] = []
        traces: list[SentenceTrace] = []
        for start in range(0, len(sentences), _SLICE):
            part = sentences[start : start + _SLICE]
            states += self._encoder.encode([sentence.words for sentence in part])
            tags += self._tagger.tag(states[start:])
            traces += self._add_graphs(part, states[start:], tags[start:])
            if progress:
                progress(len(traces), len(sentences))
        for number, sentence in enumerate(sentences):
            if sentence.graph and number in parsed:
                sentence.graph = name_variables(sentence.graph, number + 1, taken)

        aligned = [self._aligned(sentence) for sentence in sentences]
        mentions = [find_mentions(s, own.events) for s, own in zip(aligned, tags, strict=True)]
        links = self._link(document, states, mentions)
        lost = anchor(sentences, mentions, links, open_layers)
        settle_pronouns(sentences, mentions, links, [own.human for own in tags], parsed)
        result = restore_tokens(document, given)
        if self._layers:
            self._layers.add(aligned, states, result)
        return Trace(traces, links, lost, result)

    def _add_graphs(
        self, sentences: list[Sentence], states: list[Tensor], tags: list[WordTags]
    ) -> list[SentenceTrace]:
        traces = [SentenceTrace(sentence.tokens, {}, None, []) for sentence in sentences]
        wanted = [index for index, sentence in enumerate(sentences) if sentence.graph is None]
        parses = self._ensemble.parse(
            [sentences[i].tokens for i in wanted], [states[i] for i in wanted]
        )
        for index, parse in zip(wanted, parses, strict=True):
            sentence = sentences[index]
            conversion = self._converter.convert(parse.graph, sentence.tokens, tags[index].aspects)
            sentence.graph = conversion.graph
            sentence.confidence = parse.confidence
            sentence.fallbacks += parse.fallbacks
            traces[index] = SentenceTrace(
                sentence.tokens, parse.candidates, parse.chosen, conversion.rules
            )
        return traces

    def _aligned(self, sentence: Sentence) -> Sentence:
        """A person's graph may lack alignments. Those found here are not written back."""
        graph = sentence.graph
        if graph is None or all(n.tokens or n.concept == "name" for n in graph.nodes.values()):
            return sentence
        return replace(sentence, graph=self._aligner.align(graph, sentence.tokens))

    def _link(
        self, document: Document, states: list[Tensor], mentions: list[Mentions]
    ) -> list[Link]:
        sentences = document.sentences
        placed = {
            Position(number, word): order
            for number, sentence in enumerate(sentences)
            for word, variable in mentions[number].times.items()
            if sentence.graph
            and (order := self._times.order(sentence.graph, variable, document.date))
        }
        return [
            *self._modal.parse(modal_units(sentences, states, mentions)),
            *self._coreference.parse(coreference_units(sentences, states, mentions)),
            *self._temporal.parse(temporal_units(sentences, states, mentions), placed),
        ]
