"""From pairs of documents to a report, under any of the metrics."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from umrparse.scoring.ancast import Comparison, compare
from umrparse.scoring.counts import Counts, Credit
from umrparse.scoring.jumatch import jumatch_counts
from umrparse.scoring.modes import Metric, Mode
from umrparse.scoring.pairing import DocumentPair
from umrparse.scoring.report import Report
from umrparse.scoring.smatch import smatch_counts


@dataclass(frozen=True)
class Evaluation:
    """`gold` and `variables` say, for the signature, what was done to the two sides."""

    pairs: Sequence[DocumentPair]
    mode: Mode = Mode.CORRECTED
    gold: str = "as-given"
    variables: str = "as-given"

    @cached_property
    def comparisons(self) -> list[Comparison]:
        return compare(self.pairs, self.mode)

    def report(self, metric: Metric = Metric.ANCAST) -> Report:
        settings = {"mode": str(self.mode), "gold": self.gold, "variables": self.variables}
        if metric is Metric.ANCAST:
            credits = {comparison.pair.name: comparison.credits for comparison in self.comparisons}
            skip_empty = self.mode is Mode.CORRECTED
            return Report(credits, {"metric": "ancast++", **settings}, skip_empty)
        count = _smatch if metric is Metric.SMATCH else jumatch_counts
        credits = {pair.name: {str(metric): Credit.of(count(pair))} for pair in self.pairs}
        return Report(credits, {"metric": str(metric), **settings})


def _smatch(pair: DocumentPair) -> Counts:
    return sum((smatch_counts(a.graph, b.graph) for a, b in pair.sentences()), Counts())
