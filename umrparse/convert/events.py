"""Finds the events, which are the nodes that get `:aspect`."""

from collections.abc import Mapping
from pathlib import Path

from umrparse.convert.aspect import ASPECTS, AspectRules
from umrparse.convert.draft import COORDINATORS, Draft, Vertex
from umrparse.convert.grammar import Grammar
from umrparse.convert.inventory import NEVER_EVENTS

AspectScores = Mapping[int, Mapping[str, float]]

_UNSPOKEN_ASPECTS = {"say-91": "performance"}
_NOT_EVENTS = (
    NEVER_EVENTS
    | COORDINATORS
    | {"name", "umr-unknown", "umr-empty", "request-confirmation-91", "infer-91"}
)


class Events:
    """Grammar settles what it can; the tagger, or without one the aspect rules, the rest."""

    def __init__(self, heuristics: Path | None) -> None:
        self._rules = AspectRules(heuristics)

    def __call__(self, draft: Draft, scores: AspectScores | None) -> None:
        candidates = [v for v in draft.vertices if v.concept not in _NOT_EVENTS]
        bearers = _bearers(candidates)
        for vertex in candidates:
            bears = vertex.word is not None and bearers[vertex.word] is vertex
            tagged = scores.get(vertex.word) if scores and vertex.word is not None else None
            aspect, reason = self._decide(draft, vertex, bears, tagged)
            if aspect:
                vertex.set_value("aspect", aspect)
                vertex.aspect = vertex.values["aspect"][0].value
                draft.note(f"aspect {vertex.aspect} ({reason})", vertex.concept)

    def _decide(
        self, draft: Draft, vertex: Vertex, bears: bool, tagged: Mapping[str, float] | None
    ) -> tuple[str, str]:
        """The aspect, empty for no event, and the reason. `bears`: it stands for its word."""
        if "aspect" in vertex.values:
            return "process", "given"
        if vertex.is_abstract and _is_predicated(draft, vertex):
            return _UNSPOKEN_ASPECTS.get(vertex.concept, "state"), "abstract predicate"
        certain = bool(vertex.modal) or (
            vertex.is_frame
            and (_is_finite_verb(draft.grammar, vertex.word) if bears else vertex is draft.root)
        )
        if not bears and not certain:
            return "", ""
        if tagged and bears:
            if certain or tagged.get("none", 0.0) < 0.5:
                return max(ASPECTS, key=lambda aspect: tagged.get(aspect, 0.0)), "tagger"
        elif certain or self._rules.is_event(draft, vertex):
            return self._rules.aspect(draft, vertex)
        return "", ""


def _bearers(candidates: list[Vertex]) -> dict[int | None, Vertex]:
    """The node that would be each word's event: its topmost frame, or else its topmost node."""
    bearers: dict[int | None, Vertex] = {}
    for vertex in candidates:
        other = bearers.setdefault(vertex.word, vertex)
        if other is not vertex and vertex.is_frame and not other.is_frame:
            bearers[vertex.word] = vertex
    return bearers


def _is_finite_verb(grammar: Grammar, word: int | None) -> bool:
    token = grammar[word]
    return token.upos == "VERB" and (
        token.xpos in ("VBD", "VBZ", "VBP")
        or bool(grammar.dependents(word, "aux") or grammar.dependents(word, "aux:pass"))
    )


def _is_predicated(draft: Draft, vertex: Vertex) -> bool:
    """Whether an abstract frame heads a clause, unlike the one behind a title or "taller"."""
    if vertex.concept == "have-reason-91":
        return bool(vertex.modal)
    is_copula = draft.grammar.lemma(vertex.word) == "be"
    return is_copula or bool(vertex.modal) or not vertex.is_modifier
