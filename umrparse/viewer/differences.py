"""Where a document differs from its gold, sentence by sentence, as the scorer sees it."""

import re
from dataclasses import dataclass, field

from umrparse.document import Document, Sentence
from umrparse.exports.index import DocumentIndex
from umrparse.scoring.ancast import compare
from umrparse.scoring.document_layers import Verdict
from umrparse.scoring.pairing import DocumentPair

_PREDICTED, _GOLD = 0, 1


@dataclass(frozen=True, slots=True)
class Difference:
    """A triple that earns less than full `credit`: some if only a concept at its ends differs."""

    text: str
    credit: float
    variables: list[str]


@dataclass(slots=True)
class Differences:
    """The triples that only the gold has, those that it lacks, and the nodes at fault."""

    gold: Sentence
    missing: list[Difference] = field(default_factory=list)
    extra: list[Difference] = field(default_factory=list)
    nodes: set[str] = field(default_factory=set)

    @property
    def count(self) -> int:
        return len(self.missing) + len(self.extra)


def _difference(verdict: Verdict, index: DocumentIndex) -> Difference:
    ends = verdict.first, verdict.second
    first, second = (f"{v}/{index.mentions[v].concept}" if v in index.mentions else v for v in ends)
    variables = [end for end in ends if end in index.mentions]
    # The scorer compares roles in lower case.
    label = re.sub(r"^arg(?=\d)", "ARG", verdict.label)
    return Difference(f"{first} :{label} {second}", verdict.credit, variables)


def find_differences(document: Document, gold: Document) -> list[Differences]:
    """Raises `InputError` if the two are not of the same sentences."""
    [comparison] = compare([DocumentPair(document.id or "document", document, gold)])
    ours, theirs = DocumentIndex(document), DocumentIndex(gold)
    found = [Differences(sentence) for sentence in gold.sentences]
    for scored in comparison.components.values():
        for verdict in scored.verdicts(_GOLD):
            if verdict.credit < 1:
                found[verdict.sentence].missing.append(_difference(verdict, theirs))
        for verdict in scored.verdicts(_PREDICTED):
            if verdict.credit < 1:
                found[verdict.sentence].extra.append(_difference(verdict, ours))
    verdicts = list(comparison.components["sentence"].verdicts(_PREDICTED))
    sound = {end for v in verdicts if v.credit == 1 for end in (v.first, v.second)}
    for verdict in verdicts:
        ends = [end for end in (verdict.first, verdict.second) if end in ours.mentions]
        # A wrong role is blamed on its dependent; a wrong concept spoils every triple of its node.
        at_fault = ends[-1:] if verdict.credit == 0 else [end for end in ends if end not in sound]
        found[verdict.sentence].nodes.update(at_fault)
    return found
