"""Speech: questions, forms of address, and `:quote`."""

from pathlib import Path

from umrparse.convert.concepts import concept_in
from umrparse.convert.draft import COORDINATORS, Draft, Vertex
from umrparse.tables import read_table

_QUOTE_MARKS = frozenset({'"', "“", "”", "``", "''"})


def mark_questions(draft: Draft) -> None:
    """Give `:mode interrogative` to the event that a direct question asks about."""
    if not any("?" in word.text for word in draft.grammar.words):
        return
    events: dict[Vertex, Vertex] = {}
    for vertex in draft.vertices:
        above = next((link.source for link in vertex.into if link.source in events), vertex)
        is_predicate = vertex.aspect or (vertex.is_frame and not vertex.is_modifier)
        events[vertex] = vertex if is_predicate else events.get(above, vertex)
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


def add_unspoken_saying(draft: Draft) -> None:
    """Put `say-91` over a sentence that is all quotation and has no verb of saying."""
    words = draft.grammar.words
    marks = [index for index, word in enumerate(words) if word.text in _QUOTE_MARKS]
    if not marks or not set(marks) <= {0, len(words) - 1} or len(marks) == len(words):
        return
    saying = draft.add("say-91")
    draft.connect(saying, "ARG1", draft.root)
    draft.note("unspoken say-91", draft.root.concept)
    draft.root = saying


class Quotes:
    """Applies speech-verbs.tsv."""

    def __init__(self, heuristics: Path | None) -> None:
        self._roles = {
            concept_in(row, "concept"): row.choice("content", ("ARG1", "ARG2", "ARG3"))
            for row in read_table("speech-verbs", heuristics)
        }

    def __call__(self, draft: Draft) -> None:
        """Link what is said back to the saying. These links alone may close a cycle."""
        verbs = [vertex for vertex in draft.vertices if vertex.concept in self._roles]
        clauses = _clauses(draft) if verbs else set()
        for verb in verbs:
            quoted = any(link.role == "quote" for link in verb.into)
            link = None if quoted else verb.link(self._roles[verb.concept])
            if not link or (link.inverted and not verb.aspect):  # as for "in response"
                continue
            if link.target in clauses or _is_said(link.target, verb):
                draft.connect(link.target, "quote", verb)
                draft.note("quote", verb.concept)


def _clauses(draft: Draft) -> set[Vertex]:
    """The nodes that head a clause, unlike the object in "announced a plan"."""
    clauses: set[Vertex] = set()
    for vertex in reversed(draft.vertices):
        if vertex.concept in COORDINATORS:
            is_clause = not clauses.isdisjoint(vertex.operands())
        elif vertex.aspect:
            is_clause = draft.grammar[vertex.word].upos != "NOUN" or vertex.aspect == "state"
        else:
            is_clause = vertex.is_abstract or vertex.concept == "truth-value"
        if is_clause:
            clauses.add(vertex)
    return clauses


def _is_said(content: Vertex, verb: Vertex) -> bool:
    """What follows "say" is the words themselves, whether or not they make a clause."""
    return verb.concept in ("say-01", "say-91") and content.concept not in ("thing", "umr-unknown")
