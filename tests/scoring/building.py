"""Small UMR files for the scorer's tests."""

from eval.reference_scorers import ancast_scores
from umrparse.scoring.loading import read_pairs
from umrparse.scoring.metrics import Scorer
from umrparse.scoring.modes import Mode


def block(number, graph, words="Some words .", alignment="", **layers):
    """One sentence. Each layer is a list of triples such as "a :before b"."""
    groups = "".join(
        f"\n    :{layer} (" + "\n        ".join(f"({triple})" for triple in triples) + ")"
        for layer, triples in layers.items()
    )
    return (
        f"{'#' * 80}\n# :: snt{number}\nWords: {words}\n\n# sentence level graph:\n{graph}\n\n"
        f"# alignment:\n{alignment}\n# document level annotation:\n"
        f"(s{number}s0 / sentence{groups})\n\n\n"
    )


def write_pair(folder, predicted, gold):
    paths = folder / "predicted.umr", folder / "gold.umr"
    for path, text in zip(paths, (predicted, gold), strict=True):
        path.write_text(text, encoding="utf-8")
    return paths


def our_scores(paths, mode):
    return Scorer(mode).evaluate(read_pairs(*paths, mode)).report.averages["macro"]


def assert_agrees_with_ancast(paths):
    ours = our_scores(paths, Mode.COMPATIBLE)
    for column, theirs in ancast_scores(*paths).items():
        assert abs(ours[column] - theirs) < 0.01, (column, ours[column], theirs)
    return ours
