"""Modal concepts, which leave the graph and become the modal strength of their event."""

from pathlib import Path
from typing import NamedTuple

from umrparse.convert.concepts import concept_in
from umrparse.convert.draft import COORDINATORS, Draft, Link, Vertex
from umrparse.convert.inventory import NEVER_EVENTS
from umrparse.tables import read_table

_STRENGTHS = ("full", "partial", "neutral")
_EVENT_ROLES = ("ARG0", "ARG1", "ARG2", "domain", "mod-of")


class _Modal(NamedTuple):
    role: str
    strength: str
    negated: str
    unless: tuple[str, ...]


class Modals:
    """Applies modals.tsv."""

    def __init__(self, heuristics: Path | None) -> None:
        self._modals: dict[str, list[_Modal]] = {}
        for row in read_table("modals", heuristics):
            modal = _Modal(
                row.choice("event", _EVENT_ROLES),
                row.choice("strength", _STRENGTHS),
                row.choice("negated", _STRENGTHS),
                tuple(row["unless"].split()),
            )
            self._modals.setdefault(concept_in(row, "amr"), []).append(modal)

    def __call__(self, draft: Draft) -> None:
        # Inner modals go first, so that an outer one finds the event itself.
        for vertex in reversed([v for v in draft.vertices if v.concept in self._modals]):
            for modal in self._modals[vertex.concept]:
                link = _event_link(vertex, modal.role)
                if link and not draft.evoked_by(vertex, modal.unless):
                    event = link.source if link.target is vertex else link.target
                    if event.concept not in self._modals and _can_dissolve(vertex, event):
                        _dissolve(draft, vertex, event, modal)
                        break


def _event_link(modal: Vertex, role: str) -> Link | None:
    if role == "mod-of":
        return next((link for link in modal.into if link.role == "mod"), None)
    return modal.link(role)


def _is_negated(vertex: Vertex) -> bool:
    constants = vertex.values.get("polarity")
    return bool(constants and constants[0].value == "-")


def _can_dissolve(modal: Vertex, event: Vertex) -> bool:
    """A modal stays if it is compared, has an agent of its own, or doubles a negation."""
    if any(up.role == "ARG2" and up.source.concept == "have-degree-91" for up in modal.into):
        return False
    if (agent := modal.link("ARG0")) and agent.target is not event:
        return False
    if _is_negated(modal) and _is_negated(event):
        return False
    return event.concept in COORDINATORS or (event.is_frame and event.concept not in NEVER_EVENTS)


def _dissolve(draft: Draft, vertex: Vertex, event: Vertex, modal: _Modal) -> None:
    strength = modal.negated if _is_negated(vertex) else modal.strength
    for link in [link for link in vertex.out if link.role.startswith("ARG")]:
        # The one who must or can is nearly always an argument of the event already.
        if len(link.target.into) > 1 and not link.inverted:
            draft.disconnect(link)
        else:
            link.role = "affectee"
    draft.merge(vertex, event)
    event.modal = min(strength, event.modal or strength, key=_STRENGTHS[::-1].index)
    draft.note(f"modal {strength}", vertex.concept)


def share_modals(draft: Draft) -> None:
    """Pass the modality of a coordination down to what it joins."""
    for vertex in draft.vertices:
        if vertex.modal and vertex.concept in COORDINATORS:
            for operand in vertex.operands():
                operand.modal = operand.modal or vertex.modal
            vertex.modal = ""


def modal_strengths(draft: Draft) -> dict[str, str]:
    """The label of each event that lost a modal concept, by variable."""
    strengths = {}
    for vertex in draft.vertices:
        if vertex.modal and vertex.aspect:
            joined_by = [up.source for up in vertex.into if up.source.concept in COORDINATORS]
            negated = any(map(_is_negated, [vertex, *joined_by]))
            strengths[vertex.variable] = vertex.modal + ("-negative" if negated else "-affirmative")
    return strengths
