"""The converter on development data. `python -m eval.converter` prints its speed."""

import time
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from statistics import mean

from training.converter_tables import named_entities
from training.readers.model_labelled import labelled_documents
from training.readers.umr_pairs import little_prince_pairs, news_and_web
from umrparse.convert.aspect import ASPECTS
from umrparse.convert.converter import Converter
from umrparse.convert.documents import convert_document
from umrparse.convert.wiki import Wiki
from umrparse.document import Document, Sentence
from umrparse.graph import Graph
from umrparse.scoring.ancast import score
from umrparse.scoring.counts import Counts
from umrparse.scoring.smatch import smatch_counts
from umrparse.scoring.text_table import Table, percent
from umrparse.syntax.analyser import Analyser


def _percents(*shares: float) -> list[str]:
    return [percent(share) for share in shares]


def _overlap(predicted: Counter[tuple[int, str]], gold: Counter[tuple[int, str]]) -> Counts:
    return Counts((predicted & gold).total(), predicted.total(), gold.total())


def _events(graph: Graph, aspects: dict[str, str], amr: Graph) -> Counter[tuple[int, str]]:
    """Each event's word and aspect. A copula's event goes to its predicate, as in the labels."""
    found: Counter[tuple[int, str]] = Counter()
    for variable in aspects.keys() & graph.nodes.keys():
        predicate = graph.child(variable, "ARG3") or graph.child(variable, "ARG2")
        node = amr.nodes.get(variable) or amr.nodes.get(predicate or "")
        if node and node.tokens:
            found[node.tokens[0], aspects[variable]] += 1
    return found


def aspect_scores() -> Table:
    """The rules alone against the model-labelled development set, from its graphs."""
    analyser, converter = Analyser(), Converter()
    totals = dict.fromkeys(("event found", "event and aspect", *ASPECTS), Counts())
    for labelled in labelled_documents("dev"):
        for sentence in analyser.analyse(labelled.document).sentences:
            assert (amr := sentence.graph)
            umr = converter.convert(amr, sentence.tokens).graph
            aspects = {a.source: a.value for a in umr.attributes if a.role == "aspect"}
            sides = _events(umr, aspects, amr), _events(amr, labelled.aspects, amr)
            totals["event and aspect"] += _overlap(*sides)
            words = (Counter((word, "") for word, _ in side.elements()) for side in sides)
            totals["event found"] += _overlap(*words)
            for aspect in ASPECTS:
                own = (Counter(e for e in side.elements() if e[1] == aspect) for side in sides)
                totals[aspect] += _overlap(*own)
    rows = [[name, c.gold, *_percents(c.precision, c.recall, c.f1)] for name, c in totals.items()]
    return Table(["", "labelled", "precision", "recall", "F1"], rows)


def wiki_scores() -> Table:
    """Titles written for gold names and types. Recall is of the entities that have a page."""
    wiki, rows = Wiki(None), []
    for split in ("news", "web"):
        entities = [entity for doc in news_and_web(split) for entity in named_entities(doc)]
        linked = sum(entity.title != "-" for entity in entities)
        by_method: dict[str, list[bool]] = {}
        for entity in entities:
            if found := wiki.look_up(entity.kind, entity.name):
                for method in ("any method", found.method):
                    by_method.setdefault(method, []).append(found.title == entity.title)
        for method, right in sorted(by_method.items()):
            c = Counts(sum(right), len(right), linked)
            rows.append([split, method, c.predicted, c.matched, *_percents(c.precision, c.recall)])
    return Table(["set", "title", "written", "right", "precision", "recall"], rows)


def _graph_scores(predicted: Sequence[Sentence], gold: Sequence[Sentence]) -> tuple[float, float]:
    pairs = zip(predicted, gold, strict=True)
    smatch = sum((smatch_counts(ours.graph, theirs.graph) for ours, theirs in pairs), Counts())
    on_gold_words = [replace(s, tokens=g.tokens) for s, g in zip(predicted, gold, strict=True)]
    return score(Document(on_gold_words), Document(list(gold)))["sentence"].f1, smatch.f1


def conversion_scores() -> Table:
    """AnCast and Smatch F1 of gold Little Prince AMR against its UMR, before and after."""
    pairs = little_prince_pairs("train") + little_prince_pairs("dev")
    annotated = [
        (amr, umr)
        for amr, umr in pairs
        if umr.graph and any(attribute.role == "aspect" for attribute in umr.graph.attributes)
    ]
    rows = []
    for name, chosen in ("with aspect", annotated), ("dev split", little_prince_pairs("dev")):
        amrs, gold = [amr for amr, _ in chosen], [umr for _, umr in chosen]
        converted = convert_document(Document(amrs), Analyser(), Converter()).sentences
        before, after = _graph_scores(amrs, gold), _graph_scores(converted, gold)
        rows.append([name, len(gold), *_percents(before[0], after[0], before[1], after[1])])
    return Table(["sentences", "count", "AnCast before", "after", "Smatch before", "after"], rows)


def milliseconds_a_graph() -> float:
    """CPU time to convert a development graph of 18 to 22 nodes."""
    analyser, converter = Analyser(), Converter()
    cases = [
        (sentence.graph, sentence.tokens)
        for labelled in labelled_documents("dev")
        for sentence in analyser.analyse(labelled.document).sentences
        if sentence.graph and 18 <= len(sentence.graph.nodes) <= 22
    ]
    seconds = []
    for graph, words in cases * 10:
        start = time.process_time()
        converter.convert(graph, words)
        seconds.append(time.process_time() - start)
    return 1000 * mean(seconds)


if __name__ == "__main__":
    print(f"{milliseconds_a_graph():.2f} ms a graph")
