"""From pairs of documents to a report, under any of the metrics."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from umrparse.scoring.ancast import Comparison, compare
from umrparse.scoring.counts import Counts, Credit
from umrparse.scoring.jumatch import jumatch_counts
from umrparse.scoring.modes import Metric, Mode
from umrparse.scoring.pairing import DocumentPair
from umrparse.scoring.report import Report
from umrparse.scoring.smatch import smatch_counts


class Evaluation(NamedTuple):
    report: Report
    comparisons: list[Comparison]


@dataclass(frozen=True)
class Scorer:
    """Only with `explain` does an evaluation keep AnCast's comparisons, and so the documents."""

    mode: Mode = Mode.CORRECTED
    metric: Metric = Metric.ANCAST
    explain: bool = False

    def evaluate(
        self, pairs: Iterable[DocumentPair], gold: str = "as-given", variables: str = "as-given"
    ) -> Evaluation:
        """`gold` and `variables` say, for the signature, what was done to the two sides."""
        settings = {"metric": self.metric, "mode": self.mode, "gold": gold, "variables": variables}
        credits: dict[str, dict[str, Credit]] = {}
        kept = []
        if self.metric is Metric.ANCAST:
            for comparison in compare(pairs, self.mode):
                credits[comparison.pair.name] = comparison.credits
                if self.explain:
                    kept.append(comparison)
        else:
            count = _smatch if self.metric is Metric.SMATCH else jumatch_counts
            credits = {pair.name: {self.metric.value: Credit.of(count(pair))} for pair in pairs}
        return Evaluation(Report(credits, settings, skip_empty=self.mode is Mode.CORRECTED), kept)


def _smatch(pair: DocumentPair) -> Counts:
    return sum((smatch_counts(a.graph, b.graph) for a, b in pair.sentences()), Counts())
