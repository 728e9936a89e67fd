"""Table 7 of Chun & Xue 2024, and our figures set beside it."""

from collections.abc import Iterable

from umrparse.scoring.report import Report, Row, format_score
from umrparse.scoring.text_table import Table

# Sentence, modal, temporal, coreference and comprehensive F1: cleaned gold, then as released.
_TABLE_7 = {
    "english_umr-0001": ((69.2, 51.4, 15.6, 8.2, 57.9), (66.2, 40.2, 16.2, 8.2, 55.5)),
    "english_umr-0002": ((90.0, 60.0, 100.0, 0.0, 86.2), (90.0, 60.0, 100.0, 0.0, 86.2)),
    "english_umr-0003": ((75.3, 70.0, 16.9, 58.3, 68.6), (71.8, 53.9, 18.2, 40.0, 63.4)),
    "english_umr-0004": ((61.2, 64.5, 22.8, 26.7, 52.1), (60.7, 65.3, 22.8, 26.7, 51.9)),
    "english_umr-0005": ((55.3, 13.8, 6.3, 19.5, 42.8), (55.0, 12.3, 7.3, 20.4, 42.9)),
}
_MACRO = ((70.2, 52.0, 32.3, 22.5, 61.5), (68.8, 46.3, 32.9, 19.1, 60.0))


def in_paper(names: Iterable[str]) -> bool:
    """Whether these are all documents of UMR v1.0 English."""
    return _TABLE_7.keys() >= set(names)


def paper_rows(report: Report, clean_gold: bool) -> dict[str, Row]:
    """The paper's figures for the report's documents, with its `macro` if all five are there."""
    figures = {name: _TABLE_7[name] for name in report.documents}
    if len(figures) == len(_TABLE_7):
        figures["macro"] = _MACRO
    which = 0 if clean_gold else 1
    return {
        name: dict(zip(report.columns, both[which], strict=True)) for name, both in figures.items()
    }


def beside_paper(report: Report, clean_gold: bool) -> Table:
    """The report's table, with the paper's figure in brackets after each of ours."""
    published = paper_rows(report, clean_gold)
    header, rows = report.table()
    merged = []
    for name, *cells in rows:
        if row := published.get(str(name)):
            pairs = zip(cells, row.values(), strict=True)
            cells = [f"{ours} ({format_score(theirs)})" for ours, theirs in pairs]
        merged.append([name, *cells])
    return Table(header, merged)
