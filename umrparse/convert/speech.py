"""Speech: questions, forms of address, and `:quote`."""

from pathlib import Path

from umrparse.convert.concepts import concept_in
from umrparse.convert.draft import COORDINATORS, Draft, Vertex
from umrparse.convert.inventory import NEVER_EVENTS
from umrparse.tables import read_table

_QUOTE_MARKS = frozenset({'"', "“", "”", "``", "''"})


def mark_questions(draft: Draft) -> None:
    """Give `:mode interrogative` to the event that a direct question asks about."""
    if not any("?" in word.text for word in draft.grammar.words):
        return
    events: dict[Vertex, Vertex] = {}
    for vertex in draft.vertices:
        above = next((link.source for link in vertex.into if link.source in events), vertex)
        events[vertex] = vertex if vertex.aspect else events.get(above, vertex)
        if vertex.concept in ("umr-unknown", "umr-choice"):
            asked = events[vertex]
            asked.set_value("mode", "interrogative")
            draft.note("question", asked.concept)


def convert_vocatives(draft: Draft) -> None:
    """AMR hangs a person addressed on an unspoken `say-01`; UMR has a role for it."""
    for vertex in [v for v in draft.vertices if v.concept == "say-91"]:
        content, hearer = vertex.link("ARG1"), vertex.link("ARG2")
        if content and hearer and len(vertex.out) == 2 and content.target.concept != "say-91":
            hearer.role = "vocative"
            draft.merge(vertex, content.target)
            draft.note("vocative", hearer.target.concept)


class Quotes:
    """Applies speech-verbs.tsv."""

    def __init__(self, heuristics: Path | None) -> None:
        self._roles: dict[str, list[str]] = {}
        for row in read_table("speech-verbs", heuristics):
            role = row.choice("content", ("ARG1", "ARG2", "ARG3"))
            self._roles.setdefault(concept_in(row, "concept"), []).append(role)

    def add_speaker(self, draft: Draft) -> None:
        """Put `say-91` over a sentence that is all quotation and has no verb of saying."""
        words = draft.grammar.words
        marks = [index for index, word in enumerate(words) if word.text in _QUOTE_MARKS]
        if not marks or not set(marks) <= {0, len(words) - 1} or len(marks) == len(words):
            return
        # A phrase in quotation marks at the end of a sentence would have left an inner mark.
        saying = draft.add("say-91")
        draft.connect(saying, "ARG0", draft.add("person"))
        draft.connect(saying, "ARG1", draft.root)
        draft.note("unspoken say-91", draft.root.concept)
        draft.root = saying

    def __call__(self, draft: Draft) -> None:
        """Link what is said back to the saying. These links alone may close a cycle."""
        quoted = {link.source for v in draft.vertices for link in v.into if link.role == "quote"}
        for verb in draft.vertices:
            for role in self._roles.get(verb.concept, ()):
                link = verb.link(role)
                if link and link.target not in quoted and _is_utterance(link.target, verb):
                    draft.connect(link.target, "quote", verb)
                    draft.note("quote", verb.concept)
                    break


def _is_utterance(content: Vertex, verb: Vertex) -> bool:
    """A clause, as against the thing in "announced a plan" or "asked the time"."""
    if verb.concept in ("say-01", "say-91"):
        return content.concept not in ("thing", "umr-unknown")
    if content.concept in COORDINATORS:
        return next(iter(content.out), None) is not None and _joins_clauses(content)
    return content.aspect not in ("", "process") or content.concept in NEVER_EVENTS | {
        "truth-value"
    }


def _joins_clauses(coordinator: Vertex) -> bool:
    return any(operand.aspect not in ("", "process") for operand in coordinator.operands())
