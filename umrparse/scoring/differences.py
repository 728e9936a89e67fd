"""Where a prediction loses credit: by role and label, and sentence by sentence."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from umrparse.document import Document
from umrparse.scoring.ancast import COMPONENTS, Comparison
from umrparse.scoring.counts import Credit
from umrparse.scoring.text_table import Table


class LabelScore(NamedTuple):
    """How often each side uses a role or label, with precision and recall from 0 to 100."""

    component: str
    label: str
    predicted: int
    gold: int
    precision: float
    recall: float


class Difference(NamedTuple):
    """A triple of one side, `predicted` or `gold`, that earns less than full credit."""

    document: str
    sentence: int
    words: str
    component: str
    side: str
    triple: str
    credit: float


def label_scores(comparisons: Sequence[Comparison]) -> list[LabelScore]:
    """A temporal or coreference triple is right if the other side states or implies it."""
    scores = []
    for component in COMPONENTS:
        credits: dict[str, Credit] = defaultdict(Credit)
        for comparison in comparisons:
            for verdict in comparison.components[component].verdicts(0):
                credits[verdict.label] += Credit(predicted_earned=verdict.credit, predicted=1)
            for verdict in comparison.components[component].verdicts(1):
                credits[verdict.label] += Credit(gold_earned=verdict.credit, gold=1)
        for label, credit in sorted(credits.items(), key=lambda item: (-item[1].gold, item[0])):
            shares = round(100 * credit.precision, 1), round(100 * credit.recall, 1)
            counts = int(credit.predicted), int(credit.gold)
            scores.append(LabelScore(component, f":{label}", *counts, *shares))
    return scores


def differences(comparison: Comparison) -> list[Difference]:
    """In the order of the sentences, which count from 1."""
    pair = comparison.pair
    texts = [" ".join(sentence.words) for sentence in pair.gold.sentences]
    names = {"predicted": _node_names(pair.predicted), "gold": _node_names(pair.gold)}
    found = []
    for component in COMPONENTS:
        verdicts = comparison.components[component].verdicts
        for number, side in enumerate(names):
            for index, first, label, second, credit in verdicts(number):
                if credit < 1:
                    ends = [names[side].get(end, end) for end in (first, second)]
                    triple = f"({ends[0]} :{label} {ends[1]})"
                    place = pair.name, index + 1, texts[index]
                    found.append(Difference(*place, component, side, triple, round(credit, 2)))
    return sorted(found, key=lambda difference: difference.sentence)


def error_lines(comparisons: Sequence[Comparison]) -> Iterator[str]:
    """`label_scores` and `differences`, for people to read."""
    yield str(Table(LabelScore._fields, label_scores(comparisons)))
    for comparison in comparisons:
        current = None
        for document, sentence, words, component, side, triple, credit in differences(comparison):
            if sentence != current:
                current = sentence
                yield f"\n{document}, sentence {sentence}: {words}"
            earned = f"  earns {credit}" if credit else ""
            yield f"  {component:9} {side:10} {triple}{earned}"


def _node_names(document: Document) -> dict[str, str]:
    graphs = (sentence.graph for sentence in document.sentences if sentence.graph)
    return {v: f"{v}/{node.concept}" for graph in graphs for v, node in graph.nodes.items()}
