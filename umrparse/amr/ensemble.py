"""The AMR stage: every member parses each sentence, and one parse is chosen."""

from collections.abc import Sequence
from dataclasses import dataclass

from torch import Tensor

from umrparse.amr.aligner import Aligner
from umrparse.amr.emission import EMPTY
from umrparse.amr.mbse import select
from umrparse.amr.members import Members
from umrparse.amr.network import DESIGNS
from umrparse.amr.outside import load_parser
from umrparse.document import Token
from umrparse.graph import Graph

# In the vote, the shipped members pool their probabilities for each node and edge.
VOTE = "vote"
PANELS = {VOTE: tuple(DESIGNS)} | {name: (name,) for name in DESIGNS}
FAST_MEMBER = "recurrent"


@dataclass(frozen=True, slots=True)
class AmrParse:
    candidates: dict[str, Graph]
    chosen: str
    confidence: float | None
    fallbacks: list[str]

    @property
    def graph(self) -> Graph:
        return self.candidates[self.chosen]


class Ensemble:
    def __init__(
        self, outside: Sequence[str] = (), fast: bool = False, device: str = "cpu"
    ) -> None:
        """`outside` parsers join the shipped members, and come first where parses tie."""
        self._outside = {spec: load_parser(spec, device) for spec in outside}
        self._panels = {FAST_MEMBER: PANELS[FAST_MEMBER]} if fast else PANELS
        self._members = Members()
        self._aligner = Aligner()

    def parse(
        self, sentences: Sequence[Sequence[Token]], states: Sequence[Tensor]
    ) -> list[AmrParse]:
        outside = {spec: parser.parse(sentences) for spec, parser in self._outside.items()}
        parses = []
        for index, shipped in enumerate(self._members.parse(sentences, states, self._panels)):
            found = {spec: graphs[index] for spec, graphs in outside.items()}
            candidates = {
                spec: self._aligner.align(graph, sentences[index])
                for spec, graph in found.items()
                if graph
            } | shipped
            selection = select(candidates)
            graph = candidates[selection.name]
            fallbacks = ["outside-parser-failed"] * (None in found.values())
            fallbacks += ["no-concept-found"] * (graph.nodes[graph.root].concept == EMPTY)
            parses.append(AmrParse(candidates, selection.name, selection.confidence, fallbacks))
        return parses
