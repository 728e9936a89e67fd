"""How a parser is evaluated, after Chun & Xue 2024: gold tokens in, neutral variable names out."""

from collections.abc import Mapping
from dataclasses import replace

from umrparse.document import Document, Relation, Sentence, Token
from umrparse.formats.umr_reader import Reading, read_umr
from umrparse.formats.umr_writer import write_umr
from umrparse.scoring.cleanup import cleaned
from umrparse.scoring.loading import pair_readings
from umrparse.scoring.metrics import Evaluation, Scorer


def tokens_only(gold: Document) -> Document:
    """All that the parser may see of the gold."""
    return Document([Sentence([Token(word) for word in s.words]) for s in gold.sentences])


def with_neutral_names(document: Document) -> Document:
    """Renames the variables so that none can earn credit by being spelt like the gold's."""
    names = {
        variable: f"s{number}node{place}"
        for number, sentence in enumerate(document.sentences, 1)
        for place, variable in enumerate(sentence.graph.nodes if sentence.graph else (), 1)
    }
    return with_variables(document, names)


def with_variables(document: Document, names: Mapping[str, str]) -> Document:
    """The document with each variable replaced by its entry in `names`."""

    def renamed(triples: list[Relation]) -> list[Relation]:
        name = names.get
        return [
            Relation(name(t.first, t.first), t.label, name(t.second, t.second)) for t in triples
        ]

    sentences = [
        replace(
            sentence,
            graph=sentence.graph.renamed(names) if sentence.graph else None,
            temporal=renamed(sentence.temporal),
            modal=renamed(sentence.modal),
            coref=renamed(sentence.coref),
        )
        for sentence in document.sentences
    ]
    return replace(document, sentences=sentences)


def evaluate_parses(
    parses: Mapping[str, Document], golds: Mapping[str, Reading], scorer: Scorer, clean_gold: bool
) -> Evaluation:
    """Parses are scored as written to a file, since the order of nodes there settles ties."""
    pairs = []
    for name, gold in golds.items():
        written = read_umr(write_umr(parses[name]))
        predicted = replace(written, document=with_neutral_names(written.document))
        reference = Reading(cleaned(gold.document), [], gold.lines) if clean_gold else gold
        pairs.append(pair_readings(name, predicted, reference, scorer.mode))
    return scorer.evaluate(pairs, "cleaned" if clean_gold else "as-given", "neutral")
