"""The order in which the rules run."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from umrparse.convert.concepts import Concepts, Degrees
from umrparse.convert.connectives import convert_connectives
from umrparse.convert.draft import Draft
from umrparse.convert.entities import Entities
from umrparse.convert.events import AspectScores, Events
from umrparse.convert.modals import Modals, modal_strengths, share_modals
from umrparse.convert.nonverbal import convert_copulas, convert_existentials
from umrparse.convert.orientation import orient
from umrparse.convert.reference import Numbers, Pronouns
from umrparse.convert.repair import repair
from umrparse.convert.roles import Roles
from umrparse.convert.speech import Quotes, add_unspoken_saying, convert_vocatives, mark_questions
from umrparse.document import Token
from umrparse.graph import Graph


@dataclass(frozen=True, slots=True)
class Conversion:
    """A UMR graph, whose events are the nodes with `:aspect`, and the rules that made it.

    `modal` has the strength, such as `neutral-affirmative`, of each event whose modal concept
    left the graph, by variable.
    """

    graph: Graph
    rules: list[str]
    modal: dict[str, str]


class Converter:
    """AMR to UMR. Tables in the folder `heuristics` replace the shipped ones of the same name."""

    def __init__(self, heuristics: Path | None = None) -> None:
        self._events = Events(heuristics)
        self._quotes = Quotes(heuristics)
        self._restructuring: tuple[Callable[[Draft], None], ...] = (
            orient,
            Entities(heuristics),
            Concepts(heuristics),
            Degrees(heuristics),
            convert_vocatives,
            # Before the modals, which need a predicate to land on.
            convert_existentials,
            convert_copulas,
            Modals(heuristics),
            convert_connectives,
            Pronouns(heuristics),
            Roles(heuristics),
            add_unspoken_saying,
            repair,
            orient,
            share_modals,
            Numbers(heuristics),
        )

    def convert(
        self, amr: Graph, words: Sequence[Token], aspects: AspectScores | None = None
    ) -> Conversion:
        """Convert `amr`, which is aligned to `words` and is left as it was.

        `aspects` holds a tagger's probabilities, by word index, for "none" and each aspect.
        """
        draft = Draft(amr, words)
        for rule in self._restructuring:
            rule(draft)
        self._events(draft, aspects)
        mark_questions(draft)
        self._quotes(draft)
        return Conversion(draft.graph(), draft.fired, modal_strengths(draft))
