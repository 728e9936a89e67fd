"""The events of a document as rows, and as CSV that is safe to open in a spreadsheet."""

import csv
import io
import re
from collections import defaultdict
from dataclasses import dataclass, fields

from umrparse.document import Document, Relation
from umrparse.exports.index import DocumentIndex, Mention
from umrparse.exports.timeline import Period, timeline

_PARTICIPANT_ROLE = re.compile(
    r"ARG\d|actor|co-actor|undergoer|theme|recipient|experiencer|stimulus|causer|force|affectee"
    r"|beneficiary|companion|instrument"
)
# Where a cell starts, or where a spreadsheet set to another separator would start one.
_FORMULA_START = re.compile(r"""(^\s*|[;\t\r\n]"*)(?=[=+\-@])""")
_SEPARATOR = "; "


@dataclass(frozen=True, slots=True)
class Participant:
    """`name` is resolved through coreference; `entity` is the variable of its first mention."""

    role: str
    name: str
    entity: str


@dataclass(frozen=True, slots=True)
class EventRow:
    """One mention of an event. The fields are the table's columns; see docs/exports.md."""

    document: str
    sentence: int
    variable: str
    event: str
    concept: str
    trigger: str
    start: int | None
    end: int | None
    first_token: int | None
    last_token: int | None
    participants: tuple[Participant, ...]
    place: str
    time: str
    period: Period | None
    aspect: str
    negated: bool
    source: str
    certainty: str
    text: str


class _Table:
    def __init__(self, document: Document) -> None:
        self.index = index = DocumentIndex(document)
        self.events = index.events()
        self.periods = {m.variable: m.period for m in timeline(index) if m.entailed}
        self.texts = [self._text(number) for number in range(len(document.sentences))]
        self.claims: defaultdict[str, list[Relation]] = defaultdict(list)
        for relation in index.relations("modal"):
            self.claims[relation.second].append(relation)
        self.containers = self._find_containers()

    def _text(self, position: int) -> str:
        text, sentence = self.index.document.text, self.index.document.sentences[position]
        tokens = sentence.tokens
        if text and tokens and tokens[0].start is not None and tokens[-1].end is not None:
            return " ".join(text[tokens[0].start : tokens[-1].end].split())
        return " ".join(sentence.words)

    def _find_containers(self) -> dict[str, str]:
        """The first time expression that a triple puts each event in."""
        events = {event.variable for event in self.events}
        containers: dict[str, str] = {}
        for relation in self.index.relations("temporal"):
            ends = relation.first, relation.second
            time, event = ends[::-1] if relation.label == "contains" else ends
            if relation.label in ("contained", "contains", "overlap") and (
                time in self.index.mentions and time not in events
            ):
                containers.setdefault(self.index.referent(event), time)
        return containers

    def _names(self, variables: list[str]) -> str:
        return _SEPARATOR.join(self.index.name(variable) for variable in variables)

    def _time(self, event: Mention) -> str:
        container = self.containers.get(self.index.referent(event.variable))
        return self._names(event.children("temporal", "time") or ([container] if container else []))

    def row(self, event: Mention) -> EventRow:
        index, claims = self.index, self.claims[event.variable]
        participants = tuple(
            Participant(edge.role, index.name(filler), index.referent(filler))
            for edge in event.outgoing
            if _PARTICIPANT_ROLE.fullmatch(edge.role)
            for filler in index.operands(edge.target)
        )
        strengths = [claim.label for claim in claims] or event.values("modal-strength")
        start, end = event.offsets
        return EventRow(
            document=index.document.id or "",
            sentence=event.number,
            variable=event.variable,
            event=index.referent(event.variable),
            concept=event.concept,
            trigger=event.words,
            start=start,
            end=end,
            first_token=event.positions[0] + 1 if event.positions else None,
            last_token=event.positions[-1] + 1 if event.positions else None,
            participants=participants,
            place=self._names(event.children("place")),
            time=self._time(event),
            period=self.periods.get(index.referent(event.variable)),
            aspect=_SEPARATOR.join(event.values("aspect")),
            negated="-" in event.values("polarity") or "full-negative" in strengths,
            source=self._names([claim.first for claim in claims]),
            certainty=_SEPARATOR.join(strengths),
            text=self.texts[event.number - 1],
        )


def event_rows(document: Document) -> list[EventRow]:
    """A row for each event node, in reading order."""
    table = _Table(document)
    return [table.row(event) for event in table.events]


def _participant_cells(participants: tuple[Participant, ...]) -> dict[str, str]:
    def names(role: str) -> str:
        return _SEPARATOR.join(p.name for p in participants if p.role == role)

    return {
        "participants": _SEPARATOR.join(f"{p.role}: {p.name}" for p in participants),
        "entities": _SEPARATOR.join(f"{p.role}: {p.entity}" for p in participants),
        "arg0": names("ARG0"),
        "arg1": names("ARG1"),
        "arg2": names("ARG2"),
    }


def _inert(cell: object) -> object:
    """Spreadsheets read what follows an apostrophe as text, never as a formula."""
    return _FORMULA_START.sub(r"\1'", cell) if isinstance(cell, str) else cell


def write_events_csv(document: Document) -> str:
    """The event table, with a header even if there are no events."""
    columns = [field.name for field in fields(EventRow)]
    place = columns.index("participants")
    header = [*columns[:place], *_participant_cells(()), *columns[place + 1 :]]
    output = io.StringIO()
    writer = csv.writer(output, lineterminator="\n", quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(header)
    for row in event_rows(document):
        cells = {name: getattr(row, name) for name in columns}
        cells |= _participant_cells(row.participants)
        writer.writerow(_inert(cells[name]) for name in header)
    return output.getvalue()
