"""Finds the events, which are the nodes that get `:aspect`."""

from collections.abc import Mapping
from pathlib import Path

from umrparse.convert.aspect import ASPECTS, AspectRules
from umrparse.convert.draft import COORDINATORS, Draft, Vertex
from umrparse.convert.grammar import Grammar
from umrparse.convert.inventory import NEVER_EVENTS

AspectScores = Mapping[int, Mapping[str, float]]

_UNSPOKEN_ASPECTS = {"say-91": "performance"}
_PREDICATIVE_ROLES = {"have-role-91": "ARG3"} | dict.fromkeys(
    ("have-mod-91", "identity-91", "belong-91", "exist-91", "have-degree-91"), "ARG2"
)
_MODIFYING_ROLES = frozenset({"mod", "quant", "degree", "manner", "frequency", "ord", "extent"})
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
        for word in [None, *_predicative_words(draft)]:
            bearers.pop(word, None)
        for vertex in candidates:
            bears = bearers.get(vertex.word) is vertex
            tagged = scores.get(vertex.word) if scores and vertex.word is not None else None
            aspect, reason = self._decide(draft, vertex, bears, tagged)
            if aspect:
                vertex.set_value("aspect", aspect)
                vertex.aspect = aspect
                draft.note(f"aspect {aspect} ({reason})", vertex.concept)

    def _decide(
        self, draft: Draft, vertex: Vertex, bears: bool, tagged: Mapping[str, float] | None
    ) -> tuple[str, str]:
        """The aspect, empty for no event, and the reason. `bears`: it stands for its word."""
        if "aspect" in vertex.values:
            return vertex.values["aspect"][0].value, "given"
        if vertex.concept == "have-reason-91" and not vertex.modal:
            # "That is why" is a clause; "so" and "because" only join clauses.
            return "state" if draft.evoked_by(vertex, ("why", "reason")) else "", "reason clause"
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


def _predicative_words(draft: Draft) -> list[int | None]:
    """Words such as "green" in "is green", whose event is the abstract predicate above them."""
    links = (
        v.link(_PREDICATIVE_ROLES[v.concept])
        for v in draft.vertices
        if v.concept in _PREDICATIVE_ROLES
    )
    phrases = {link.target for link in links if link and not link.inverted}
    words = (operand.word for phrase in phrases for operand in phrase.operands())
    return [word for word in words if draft.grammar[word].upos != "VERB"]


def _is_finite_verb(grammar: Grammar, word: int | None) -> bool:
    token = grammar[word]
    return token.upos == "VERB" and (
        token.xpos in ("VBD", "VBZ", "VBP")
        or bool(grammar.dependents(word, "aux") or grammar.dependents(word, "aux:pass"))
    )


def _is_predicated(draft: Draft, vertex: Vertex) -> bool:
    """Whether an abstract frame heads a clause, unlike the one behind a title or "taller"."""
    is_copula = draft.grammar.lemma(vertex.word) == "be"
    governed = any(not up.inverted and up.role not in _MODIFYING_ROLES for up in vertex.into)
    return is_copula or governed or bool(vertex.modal) or vertex is draft.root
