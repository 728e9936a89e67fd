"""Scores the modal, temporal and coreference triples of a document, given its node matching."""

import logging
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import count
from typing import NamedTuple

from umrparse.document import KEYWORDS, LAYERS, Document, Layer, Relation
from umrparse.scoring.closure import Arc, Closure, Step
from umrparse.scoring.counts import Credit
from umrparse.scoring.modes import Mode

logger = logging.getLogger(__name__)

# The steps that a label allows, from its first end to its second and back.
_Steps = Mapping[str, tuple[Step | None, Step | None]]
_FIRST_INSIDE, _SECOND_INSIDE = (Step.UP, Step.DOWN), (Step.DOWN, Step.UP)
_TEMPORAL: _Steps = {
    "after": (Step.PRECEDE, None),
    "before": (None, Step.PRECEDE),
    "depends-on": (Step.DEPEND, None),
    "overlap": (Step.OVERLAP, None),
}
_STEPS: dict[tuple[Mode, Layer], _Steps] = {
    (Mode.COMPATIBLE, "temporal"): {
        **_TEMPORAL,
        "contained": _FIRST_INSIDE,
        "includes": _FIRST_INSIDE,
    },
    (Mode.COMPATIBLE, "coref"): {
        "same-entity": (Step.ENTITY, Step.ENTITY),
        "same-event": (None, Step.EVENT),
        "subset-of": _FIRST_INSIDE,
    },
    (Mode.CORRECTED, "temporal"): {
        **_TEMPORAL,
        "contained": _SECOND_INSIDE,
        "includes": _SECOND_INSIDE,
        "contains": _FIRST_INSIDE,
    },
    (Mode.CORRECTED, "coref"): {
        "same-entity": (Step.ENTITY, Step.ENTITY),
        "same-event": (Step.EVENT, Step.EVENT),
        "subset-of": _SECOND_INSIDE,
        "subset": _FIRST_INSIDE,
        "contains": _FIRST_INSIDE,
    },
}


class Verdict(NamedTuple):
    """A triple as one side states it, in its 0-based `sentence`, and its credit from 0 to 1."""

    sentence: int
    first: str
    label: str
    second: str
    credit: float


class Scored(NamedTuple):
    """One component's credit. `verdicts` judges each triple of a side: 0 predicted, 1 gold."""

    credit: Credit
    verdicts: Callable[[int], Iterable[Verdict]]


class _Stated(NamedTuple):
    """A triple, with numbers for its ends. Matched nodes of the two sides share a number."""

    first: int
    second: int
    sentence: int
    relation: Relation

    def verdict(self, right: bool) -> Verdict:
        relation = self.relation
        return Verdict(self.sentence, relation.first, relation.label, relation.second, float(right))


def score_layers(
    predicted: Document, gold: Document, mappings: Sequence[Mapping[str, str]], mode: Mode
) -> dict[Layer, Scored]:
    """`mappings` lead from the predicted variables of each sentence to the gold ones."""
    numbering = _Numbering(predicted, gold, mappings, mode)
    stated: dict[Layer, list[dict[object, _Stated]]] = {layer: [{}, {}] for layer in LAYERS}
    for index, sentences in enumerate(zip(predicted.sentences, gold.sentences, strict=True)):
        for layer in LAYERS:
            for side, sentence in enumerate(sentences):
                for relation in sentence.layer(layer):
                    first = numbering.number(relation.first, side, index)
                    second = numbering.number(relation.second, side, index)
                    # `ancast` keeps one label for a pair of ends: the last.
                    key = (first, second, mode is Mode.CORRECTED and relation.label)
                    stated[layer][side][key] = _Stated(first, second, index, relation)
    size = next(numbering.fresh)
    sides = {layer: [list(side.values()) for side in stated[layer]] for layer in LAYERS}
    return {
        "modal": _score_modal(sides["modal"]),
        "temporal": _score_closures(sides["temporal"], "temporal", size, mode),
        "coref": _score_closures(sides["coref"], "coref", size, mode),
    }


class _Numbering:
    """Numbers the ends of triples as they are met. Side 0 is the prediction, side 1 the gold."""

    def __init__(
        self, predicted: Document, gold: Document, mappings: Sequence[Mapping[str, str]], mode: Mode
    ) -> None:
        self.fresh = count()
        self._compatible = mode is Mode.COMPATIBLE
        self._numbers: list[dict[str, int]] = [{}, {}]
        forward = {ours: theirs for mapping in mappings for ours, theirs in mapping.items()}
        self._partners = [forward, {theirs: ours for ours, theirs in forward.items()}]
        self._homes = [_sentence_of_variables(predicted), _sentence_of_variables(gold)]
        self._unparsed = {i for i, s in enumerate(predicted.sentences) if s.graph is None}

    def number(self, name: str, side: int, sentence: int) -> int:
        numbers = self._numbers[side]
        if name not in numbers:
            numbers[name] = next(self.fresh)
            if (partner := self._partner(name, side, sentence)) is not None:
                self._numbers[1 - side][partner] = numbers[name]
        return numbers[name]

    def _partner(self, name: str, side: int, sentence: int) -> str | None:
        home = self._homes[side].get(name)
        if name in KEYWORDS:
            return name
        if self._homes[1].get(name) in self._unparsed and (side or home is None):
            return None  # A sentence without a graph earns nothing, however its triples are spelt.
        if self._compatible:  # `ancast` goes by spelling for a node first met in another sentence.
            return self._partners[side].get(name) if home == sentence else name
        if home is None and name not in self._homes[1 - side]:
            return name  # Neither side defines it, so it is a constant.
        return self._partners[side].get(name)


def _sentence_of_variables(document: Document) -> dict[str, int]:
    graphs = (sentence.graph for sentence in document.sentences)
    return {v: index for index, graph in enumerate(graphs) if graph for v in graph.nodes}


def _score_modal(sides: Sequence[list[_Stated]]) -> Scored:
    keyed = [{(t.first, t.relation.label, t.second): t for t in side} for side in sides]
    matched = len(keyed[0].keys() & keyed[1].keys())
    return Scored(
        Credit(matched, len(keyed[0]), matched, len(keyed[1])),
        lambda side: (t.verdict(key in keyed[1 - side]) for key, t in keyed[side].items()),
    )


def _score_closures(sides: Sequence[list[_Stated]], layer: Layer, size: int, mode: Mode) -> Scored:
    steps = _STEPS[mode, layer]
    unknown = {triple.relation.label for side in sides for triple in side} - steps.keys()
    if unknown and mode is Mode.CORRECTED:
        logger.warning("unknown %s labels are not scored: %s", layer, ", ".join(sorted(unknown)))
    known = [[triple for triple in side if triple.relation.label in steps] for side in sides]
    arcs = ([arc for triple in side for arc in _arcs(triple, steps)] for side in known)
    closures = [Closure(side, size, single_visit=mode is Mode.COMPATIBLE) for side in arcs]
    return Scored(
        Credit(*closures[0].credit(closures[1]), *closures[1].credit(closures[0])),
        lambda side: (t.verdict(closures[1 - side].holds(_arcs(t, steps)[0])) for t in known[side]),
    )


def _arcs(triple: _Stated, steps: _Steps) -> list[Arc]:
    first, second = triple.first, triple.second
    forward, back = steps[triple.relation.label]
    if forward is Step.OVERLAP and first > second:
        first, second = second, first
    arcs = [] if back is None else [(second, back, first)]
    return arcs if forward is None else [*arcs, (first, forward, second)]
