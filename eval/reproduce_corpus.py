"""The counts of UMR v1.0 English that Chun & Xue 2024 give in Tables 1 and 3 to 6."""

from collections import Counter
from functools import cache

from training.paths import CORPORA
from umrparse.document import LAYERS, Document
from umrparse.formats.umr_reader import Reading
from umrparse.scoring.cleanup import cleaned
from umrparse.scoring.loading import document_paths, read_gold
from umrparse.scoring.text_table import Table

_PAPER_SIZES = [(28, 700), (2, 18), (9, 140), (141, 1165), (29, 566)]
_PAPER_LABELS = {
    "aspect": {
        "performance": 184,
        "state": 146,
        "activity": 55,
        "endeavor": 17,
        "process": 16,
        "habitual": 8,
    },
    "modal": {
        "full-affirmative": 408,
        "neutral-affirmative": 24,
        "partial-affirmative": 14,
        "full-negative": 23,
        "neutral-negative": 3,
        "partial-negative": 3,
        "unspecified": 10,
    },
    "temporal": {"overlap": 143, "after": 106, "before": 54, "contained": 24, "depends-on": 7},
    "coref": {"same-entity": 317, "same-event": 62, "subset-of": 55},
}


@cache
def gold_readings() -> dict[str, Reading]:
    paths = document_paths(CORPORA / "umr" / "v1.0-english")
    return {name: read_gold(path) for name, path in paths.items()}


def corpus_sizes() -> Table:
    rows = []
    for (name, gold), paper in zip(gold_readings().items(), _PAPER_SIZES, strict=True):
        sentences = gold.document.sentences
        tokens = sum(len(sentence.tokens) for sentence in sentences)
        rows.append([name, len(sentences), paper[0], tokens, paper[1]])
    return Table(["document", "sentences", "paper", "tokens", "paper"], rows)


def corpus_labels() -> Table:
    documents = [gold.document for gold in gold_readings().values()]
    released, clean = _label_counts(documents), _label_counts(list(map(cleaned, documents)))
    rows = [
        [kind, label, released[kind, label], clean[kind, label], paper]
        for kind, labels in _PAPER_LABELS.items()
        for label, paper in labels.items()
    ]
    return Table(["kind", "label", "as released", "cleaned", "paper"], rows)


def _label_counts(documents: list[Document]) -> Counter[tuple[str, str]]:
    counts: Counter[tuple[str, str]] = Counter()
    for sentence in (sentence for document in documents for sentence in document.sentences):
        counts.update((layer, triple.label) for layer in LAYERS for triple in sentence.layer(layer))
        if sentence.graph:
            counts.update((a.role, a.value) for a in sentence.graph.attributes)
    return counts
