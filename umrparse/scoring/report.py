"""Scores of several documents: each, their mean, their pool, and intervals for both."""

from collections.abc import Mapping, Sequence
from dataclasses import astuple, dataclass
from functools import cached_property
from importlib.metadata import version
from typing import Any

import numpy as np
from numpy.typing import NDArray

from umrparse.scoring.counts import Credit
from umrparse.scoring.text_table import Table

# F1 from 0 to 100 by column; None where there was nothing to score.
Row = dict[str, float | None]
Interval = tuple[float, float] | None

RESAMPLES = 1000
_SEED = 0
_CONFIDENCE = 95
_AVERAGES = ("macro", "pooled")


@dataclass(frozen=True)
class Report:
    """`credits` holds each document's credit by column, and `settings` goes into the signature.

    With `skip_empty`, a column that is empty on both sides has no score and stays out of the mean.
    Without, it scores 0.
    """

    credits: Mapping[str, Mapping[str, Credit]]
    settings: Mapping[str, str]
    skip_empty: bool = True

    @property
    def columns(self) -> list[str]:
        return list(next(iter(self.credits.values())))

    @property
    def signature(self) -> str:
        fixed = {"bootstrap": f"{RESAMPLES}-documents", "seed": _SEED}
        parts = {**self.settings, **fixed, "umrparse": version("umrparse")}
        return "|".join(f"{key}:{value}" for key, value in parts.items())

    @cached_property
    def documents(self) -> dict[str, Row]:
        return dict(zip(self.credits, map(self._row, self._f1(self._counts)), strict=True))

    @cached_property
    def averages(self) -> dict[str, Row]:
        """`macro` is the unweighted mean of the documents; `pooled` adds their counts first."""
        scores = self._weighted(np.ones((1, len(self.credits))))
        return {name: self._row(scores[name][0]) for name in _AVERAGES}

    @cached_property
    def intervals(self) -> dict[str, dict[str, Interval]]:
        """Percentile bootstrap intervals of the averages, from resampling whole documents."""
        count = len(self.credits)
        generator = np.random.default_rng(_SEED)
        draws = generator.multinomial(count, np.full(count, 1 / count), RESAMPLES)
        return {
            name: {
                column: _interval(samples) if count > 1 else None
                for column, samples in zip(self.columns, scores.T, strict=True)
            }
            for name, scores in self._weighted(draws.astype(float)).items()
        }

    def to_json(self) -> dict[str, Any]:
        extras = {"intervals": self.intervals, "signature": self.signature}
        return {"documents": self.documents, **self.averages, **extras}

    def table(self) -> Table:
        rows = [[name, *map(format_score, row.values())] for name, row in self.documents.items()]
        for name, row in self.averages.items():
            rows += [[name, *map(format_score, row.values())], *self._interval_rows(name)]
        return Table(["document", *self.columns], rows)

    def _interval_rows(self, average: str) -> list[list[str]]:
        """The table row under an average; a single document has none."""
        bounds = self.intervals[average].values()
        cells = ["-" if b is None else f"{b[0]:.1f} to {b[1]:.1f}" for b in bounds]
        return [[f"{average}, {_CONFIDENCE}% interval", *cells]] if any(bounds) else []

    @cached_property
    def _counts(self) -> NDArray[np.float64]:
        """Indexed by document, column, and the field of `Credit`."""
        rows = [[astuple(credit) for credit in row.values()] for row in self.credits.values()]
        return np.array(rows, dtype=float)

    def _f1(self, counts: NDArray[np.float64]) -> NDArray[np.float64]:
        credits = [Credit(*fields) for fields in counts.reshape(-1, 4).tolist()]
        scores = [np.nan if c.empty and self.skip_empty else 100 * c.f1 for c in credits]
        return np.reshape(scores, counts.shape[:-1])

    def _weighted(self, weights: NDArray[np.float64]) -> dict[str, NDArray[np.float64]]:
        """Both averages for each row of `weights`, which says how often each document counts."""
        scores = self._f1(self._counts)
        with np.errstate(invalid="ignore"):
            macro = weights @ np.nan_to_num(scores) / (weights @ ~np.isnan(scores))
        return {"macro": macro, "pooled": self._f1(np.tensordot(weights, self._counts, 1))}

    def _row(self, scores: Sequence[float]) -> Row:
        values = (None if np.isnan(score) else round(float(score), 4) for score in scores)
        return dict(zip(self.columns, values, strict=True))


def format_score(score: float | None) -> str:
    return "-" if score is None else f"{score:.1f}"


def _interval(samples: NDArray[np.float64]) -> Interval:
    scored = samples[~np.isnan(samples)]
    if not scored.size:
        return None
    tail = (100 - _CONFIDENCE) / 2
    low, high = np.percentile(scored, [tail, 100 - tail]).round(4).tolist()
    return low, high
