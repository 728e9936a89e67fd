"""Links between clauses: causes, concessive conditions, and coordination."""

from collections.abc import Set

from umrparse.convert.concepts import shift_arguments
from umrparse.convert.draft import Draft, Link, Vertex


def convert_connectives(draft: Draft) -> None:
    """A node merges only into one that its rule is done with, so that no link moves twice."""
    for concepts, rule in (
        (("and", "multi-sentence"), _coordination),
        (("even-if", "even-when"), _even_if),
        (("cause-01",), _cause),
    ):
        waiting = dict.fromkeys(vertex for vertex in draft.vertices if vertex.concept in concepts)
        while waiting:
            rule(draft, waiting.popitem()[0], waiting.keys())


def _coordination(draft: Draft, vertex: Vertex, waiting: Set[Vertex]) -> None:
    """Sentences are joined by `and`, and an `and` of one operand gives way to it."""
    if vertex.concept == "multi-sentence":
        draft.note("connective and", vertex.concept)
        vertex.concept = "and"
        roles = [*vertex.values, *(link.role for link in vertex.out)]
        shift_arguments(vertex, {r: f"op{r[3:]}" for r in roles if r.startswith("snt")})
    operands = vertex.operands()
    constants = any(role.startswith("op") for role in vertex.values)
    if len(operands) == 1 and not constants and operands[0] not in waiting:
        draft.merge(vertex, operands[0])
        draft.note("drop a lone conjunction", vertex.concept)


def _even_if(draft: Draft, vertex: Vertex, waiting: Set[Vertex]) -> None:
    condition = vertex.link("op1")
    concessions = [link for link in vertex.into if link.role == "concession"]
    if condition and concessions and condition.target not in waiting:
        for link in concessions:
            link.role = "concessive-condition"
        draft.merge(vertex, condition.target)
        draft.note("connective :concessive-condition", vertex.concept)


def _cause(draft: Draft, vertex: Vertex, waiting: Set[Vertex]) -> None:
    """`cause-01` stays for a verb or noun of causing, and is otherwise a role or its frame."""
    word = draft.grammar[vertex.word]
    spoken = word.upos == "VERB" or (word.upos == "NOUN" and draft.evoked_by(vertex, ("caus",)))
    if spoken:
        return
    cause, effect = vertex.link("ARG0"), vertex.link("ARG1")
    plain = len(vertex.out) == 2 and not vertex.values and not vertex.modal
    if cause and effect and plain and not cause.inverted and effect.target not in waiting:
        cause.role = role = "cause" if _is_physical(draft, vertex, cause) else "reason"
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
