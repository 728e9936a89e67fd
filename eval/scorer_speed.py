"""Times `umrparse eval --pred` beside `ancast`, and compares their scores.

The documents are those of UMR v1.0 English, scored against seeded perturbations of themselves.
"""

import json
import resource
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from eval.perturbation import perturbed, repeated
from eval.reproduce_corpus import gold_readings
from umrparse.document import Document
from umrparse.formats.umr_writer import write_umr
from umrparse.scoring.text_table import Table

_ANCAST = """
import json, sys
from eval.reference_scorers import ancast_scores
print(json.dumps({"macro": ancast_scores(*sys.argv[1:])}))
"""


def _timed(*arguments: str) -> tuple[float, dict[str, float]]:
    """The processor seconds of a Python process, start-up included, and the scores it prints."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    done = subprocess.run([sys.executable, *arguments], capture_output=True, check=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    seconds = after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime
    return seconds, json.loads(done.stdout)["macro"]


def _row(name: str, documents: Sequence[Document]) -> list[object]:
    with TemporaryDirectory() as predicted, TemporaryDirectory() as gold:
        for seed, document in enumerate(documents):
            for folder, version in ((gold, document), (predicted, perturbed(document, seed))):
                Path(folder, f"{seed:03}.umr").write_text(write_umr(version), encoding="utf-8")
        options = ["--pred", predicted, "--gold", gold, "--mode", "compatible", "--json"]
        our_seconds, ours = _timed("-m", "umrparse", "eval", *options)
        their_seconds, theirs = _timed("-c", _ANCAST, predicted, gold)
    gap = max(abs(ours[column] - theirs[column]) for column in ours)
    sentences = sum(len(document.sentences) for document in documents)
    times = (f"{value:.1f}" for value in (our_seconds, their_seconds, their_seconds / our_seconds))
    return [name, sentences, *times, f"{gap:.4f}"]


def main() -> None:
    five = [reading.document for reading in gold_readings().values()]
    longest = max(five, key=lambda document: len(document.sentences))
    rows = [_row("100 documents", five * 20)]
    rows += [_row("1 document", [repeated(longest, times)]) for times in (10, 20, 40)]
    header = ["input", "sentences", "ours (s)", "ancast (s)", "ratio", "largest F1 gap"]
    print(Table(header, rows))


if __name__ == "__main__":
    main()
