"""Each document-level parser on its own corpora, and all of them on our development labels."""

from collections.abc import Iterable, Sequence, Set
from functools import cache

import numpy as np
from scipy.optimize import linear_sum_assignment

from eval.baselines import with_trivial_layers
from training.discourse.coreference import chains_of
from training.discourse.corpora import Annotated, chain_corpus, model_labelled, temporal_graphs
from training.readers.coreference import ecb_chains, gum_chains
from umrparse.discourse.anchoring import anchor
from umrparse.discourse.coreference import CoreferenceParser, coreference_units
from umrparse.discourse.temporal import TemporalParser, temporal_units
from umrparse.discourse.units import EVENT, TIME
from umrparse.document import DOCUMENT_TIME, LAYERS, Document, Sentence
from umrparse.pipeline import Pipeline
from umrparse.scoring.ancast import COMPONENTS, score
from umrparse.scoring.counts import Counts, Credit
from umrparse.scoring.text_table import Table, percent

Chain = Set[object]


def _muc(ours: Sequence[Chain], theirs: Sequence[Chain]) -> tuple[float, float]:
    kept = sum(max(len(a & b) - 1, 0) for a in ours for b in theirs)
    return kept, sum(len(chain) - 1 for chain in ours)


def _b_cubed(ours: Sequence[Chain], theirs: Sequence[Chain]) -> tuple[float, float]:
    return sum(len(a & b) ** 2 / len(a) for a in ours for b in theirs), sum(map(len, ours))


def _ceaf(ours: Sequence[Chain], theirs: Sequence[Chain]) -> tuple[float, float]:
    likeness = np.array([2 * len(a & b) / (len(a) + len(b)) for a in ours for b in theirs])
    matrix = likeness.reshape(len(ours), len(theirs))
    return float(matrix[linear_sum_assignment(matrix, maximize=True)].sum()), len(ours)


def conll_f1(documents: Sequence[tuple[Sequence[Chain], Sequence[Chain]]]) -> float:
    """The mean F1 of MUC, B-cubed and CEAF-e over (predicted, gold) chains, without singletons."""
    credits = (
        sum(
            (Credit(*metric(ours, gold), *metric(gold, ours)) for ours, gold in documents), Credit()
        )
        for metric in (_muc, _b_cubed, _ceaf)
    )
    return sum(credit.f1 for credit in credits) / 3


def coreference_f1(documents: Iterable[Annotated]) -> float:
    """Mentions are found by the parser, and match if their head words do."""
    parser = CoreferenceParser()
    pairs = []
    for document in documents:
        units = coreference_units(document.sentences, document.states, document.mentions)
        chains, _ = parser.resolve(units, document.convention)
        pairs.append(
            (
                [{units.positions[unit] for unit in chain} for chain in chains],
                chains_of(document.links),
            )
        )
    return conll_f1(pairs)


def temporal_counts(documents: Iterable[Annotated]) -> Counts:
    """Labelled edges, given the corpus's events and times. Edges to its root do not count."""
    parser = TemporalParser()
    counts = Counts()
    for document in documents:
        units = temporal_units(document.sentences, document.states, document.mentions)
        links = set()
        for kind, found in zip(
            units.kinds, parser.propose(units, document.convention), strict=True
        ):
            time = max(found[DOCUMENT_TIME], found[TIME], key=lambda option: option.probability)
            links |= {time.link} if kind == EVENT or time.probability > 0.4 else set()
            links |= {found[EVENT].link} if found[EVENT].probability > 0.25 else set()
        counts += Counts(len(links & set(document.links)), len(links), len(set(document.links)))
    return counts


def own_corpora() -> Table:
    scores = [
        (
            "temporal",
            "temporal dependency graphs",
            "labelled edge F1",
            temporal_counts(temporal_graphs("test")).f1,
        ),
        ("coreference", "GUM", "CoNLL F1", coreference_f1(chain_corpus("gum", gum_chains("test")))),
        (
            "coreference",
            "ECB+, within documents",
            "CoNLL F1",
            coreference_f1(chain_corpus("ecb", ecb_chains("test"))),
        ),
    ]
    return Table(
        ["parser", "test split", "metric", "score"], [[*row, percent(f1)] for *row, f1 in scores]
    )


@cache
def development_documents() -> list[Document]:
    """Our development labels as UMR, by way of the converter and anchoring."""
    documents = []
    for labelled in model_labelled("dev"):
        sentences = [Sentence(sentence.tokens, sentence.graph) for sentence in labelled.sentences]
        anchor(sentences, labelled.mentions, labelled.links, [LAYERS] * len(sentences))
        documents.append(Document(sentences))
    return documents


def _without_triples(document: Document, graphs: bool) -> Document:
    return Document([Sentence(s.tokens, s.graph if graphs else None) for s in document.sentences])


def development_scores() -> Table:
    pipeline, golds = Pipeline(), development_documents()
    columns = [*COMPONENTS, "comprehensive"]
    rows = []
    for graphs, given in (("parsed", False), ("labelled", True)):
        traces = [pipeline.trace(_without_triples(gold, given)) for gold in golds]
        lost = f"{sum(len(t.lost) for t in traces)} of {sum(len(t.links) for t in traces)}"
        parses = [trace.document for trace in traces]
        systems = [
            ("trivial baseline", map(with_trivial_layers, parses), "-"),
            ("umrparse", iter(parses), lost),
        ]
        for name, documents, losses in systems:
            credits = list(map(score, documents, golds))
            pooled = (sum((credit[column] for credit in credits), Credit()) for column in columns)
            rows.append([graphs, name, *(percent(credit.f1) for credit in pooled), losses])
    return Table(["graphs", "triples", *columns, "links lost in anchoring"], rows)
