"""Links between clauses: causes, concessive conditions, and coordination."""

from umrparse.convert.concepts import shift_arguments
from umrparse.convert.draft import Draft, Link, Vertex


def convert_connectives(draft: Draft) -> None:
    # Rules merge a node only into one that no rule merges further, which keeps the work linear.
    for vertex in reversed([v for v in draft.vertices if v.concept in _RULES]):
        if vertex in draft.vertices:
            _RULES[vertex.concept](draft, vertex)


def _cause(draft: Draft, vertex: Vertex) -> None:
    """`cause-01` stays for a verb or noun of causing, and is otherwise a role or its reification."""
    word = draft.grammar[vertex.word]
    if word.upos == "VERB" or (word.upos == "NOUN" and draft.evoked_by(vertex, ("caus",))):
        return
    cause, effect = vertex.link("ARG0"), vertex.link("ARG1")
    plain = cause and effect and len(vertex.out) == 2 and not vertex.values
    if cause and effect and plain and not cause.inverted and effect.target.concept not in _RULES:
        role = "cause" if _is_physical(draft, vertex, cause) else "reason"
        cause.role = role
        draft.merge(vertex, effect.target)
        draft.note(f"connective :{role}", "cause-01")
    else:
        vertex.concept = "have-reason-91"
        shift_arguments(vertex, {"ARG0": "ARG2"})
        draft.note("connective have-reason-91", "cause-01")


def _is_physical(draft: Draft, vertex: Vertex, cause: Link) -> bool:
    """Causes come after a preposition ("died of thirst"); reasons are clauses, or "why"."""
    asked = cause.target.concept == "umr-unknown"
    return not asked and draft.grammar[vertex.word].deprel == "case"


def _even_if(draft: Draft, vertex: Vertex) -> None:
    condition = vertex.link("op1")
    concessions = [link for link in vertex.into if link.role == "concession"]
    if condition and concessions and condition.target.concept not in _RULES:
        for link in concessions:
            link.role = "concessive-condition"
        draft.merge(vertex, condition.target)
        draft.note("connective :concessive-condition", vertex.concept)


def _coordination(draft: Draft, vertex: Vertex) -> None:
    """Sentences are joined by `and`, and an `and` of one operand gives way to it."""
    if vertex.concept == "multi-sentence":
        draft.note("connective and", vertex.concept)
        vertex.concept = "and"
        roles = [*vertex.values, *(link.role for link in vertex.out)]
        shift_arguments(vertex, {r: f"op{r[3:]}" for r in roles if r.startswith("snt")})
    operands = vertex.operands()
    constants = any(role.startswith("op") for role in vertex.values)
    if len(operands) == 1 and not constants and operands[0].concept not in _RULES:
        draft.merge(vertex, operands[0])
        draft.note("drop a lone conjunction", vertex.concept)


_RULES = {
    "cause-01": _cause,
    "even-if": _even_if,
    "even-when": _even_if,
    "and": _coordination,
    "multi-sentence": _coordination,
}
