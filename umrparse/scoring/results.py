"""All that `umrparse eval` reports, as text or JSON."""

import json
from dataclasses import dataclass
from typing import Any

from umrparse.scoring.differences import differences, error_lines, label_scores
from umrparse.scoring.metrics import Evaluation, Scorer
from umrparse.scoring.modes import Metric, Mode
from umrparse.scoring.paper import beside_paper, paper_rows


@dataclass(frozen=True)
class Results:
    """`as_released` is there when `main` is against the paper's cleaned gold."""

    scorer: Scorer
    main: Evaluation
    as_released: Evaluation | None = None

    @property
    def _like_paper(self) -> bool:
        method = (self.scorer.metric, self.scorer.mode)
        return self.as_released is not None and method == (Metric.ANCAST, Mode.COMPATIBLE)

    def __str__(self) -> str:
        sections = self._sections(self.main, "Gold cleaned up as in the paper")
        if self.as_released:
            sections += self._sections(self.as_released, "Gold as released")
        if self.scorer.explain:
            sections.append("\n".join(error_lines(self.main.comparisons)))
        return "\n\n".join(sections)

    def to_json(self) -> str:
        content = self._fields(self.main)
        if self.as_released:
            content["as_released"] = self._fields(self.as_released)
        if self.scorer.explain:
            comparisons = self.main.comparisons
            content["labels"] = [score._asdict() for score in label_scores(comparisons)]
            content["differences"] = [d._asdict() for c in comparisons for d in differences(c)]
        return json.dumps(content, indent=2, ensure_ascii=False)

    def _sections(self, evaluation: Evaluation, title: str) -> list[str]:
        report = evaluation.report
        table = report.table()
        if self._like_paper:
            title += "; in brackets, Table 7 of Chun & Xue 2024"
            table = beside_paper(report, clean_gold=evaluation is self.main)
        return [*([title] if self.as_released else []), str(table), report.signature]

    def _fields(self, evaluation: Evaluation) -> dict[str, Any]:
        fields = evaluation.report.to_json()
        if self._like_paper:
            fields["paper"] = paper_rows(evaluation.report, clean_gold=evaluation is self.main)
        return fields
