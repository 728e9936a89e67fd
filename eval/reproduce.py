"""Regenerates the accuracy tables of the docs, and fails if a documented figure has moved.

To add a table, write a function that returns a `Table`, name it in `TABLES`, and put
`<!-- table: NAME -->` and `<!-- /table -->` on lines of their own in a page.
"""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import zip_longest
from pathlib import Path

import click

from eval import (
    aligner,
    converter,
    discourse,
    layers,
    parsers,
    reproduce_corpus,
    reproduce_umr,
    syntax,
)
from training.paths import CORPORA, ROOT
from umrparse.formats.files import write_whole
from umrparse.scoring.text_table import Table

TABLES: dict[str, Callable[[], Table]] = {
    "syntax": syntax.syntax_scores,
    "amr-smatch": parsers.smatch_scores,
    "amr-confidence": parsers.confidence_scores,
    "aligner": aligner.aligner_scores,
    "discourse-development": discourse.development_scores,
    "discourse-corpora": discourse.own_corpora,
    "converter-graphs": converter.conversion_scores,
    "converter-aspect": converter.aspect_scores,
    "converter-wiki": converter.wiki_scores,
    "corpus-sizes": reproduce_corpus.corpus_sizes,
    "corpus-labels": reproduce_corpus.corpus_labels,
    "layers-senses": layers.sense_scores,
    "layers-roles": layers.role_scores,
    "layers-relations": layers.relation_scores,
    "umr-cleaned": reproduce_umr.cleaned_gold,
    "umr-released": reproduce_umr.released_gold,
    "umr-other-metrics": reproduce_umr.other_metrics,
    "umr-layers": reproduce_umr.document_layers,
    "umr-members": reproduce_umr.ensemble_members,
}
# Processors round the models' arithmetic differently, which changes a few decisions.
TOLERANCE = 0.5

_PLACE = re.compile(r"(<!-- table: (?P<name>\S+) -->\n)(?P<table>.*?)(<!-- /table -->)", re.DOTALL)
_DECIMAL = re.compile(r"[0-9]+\.[0-9]+")


def changed_rows(documented: str, measured: str) -> Iterator[str]:
    """Decimals may differ by `TOLERANCE`. Counts and words may not differ at all."""
    for old, new in zip_longest(documented.splitlines(), measured.splitlines(), fillvalue=""):
        figures = zip(_DECIMAL.findall(old), _DECIMAL.findall(new), strict=False)
        moved = any(round(abs(float(a) - float(b)), 6) > TOLERANCE for a, b in figures)
        if moved or _wording(old) != _wording(new):
            yield f"  documented: {old}\n  measured:   {new}"


def _wording(row: str) -> list[str]:
    return re.sub("---+", "-", _DECIMAL.sub("#", row)).split()


def reproduce(
    tables: Mapping[str, Callable[[], Table]], pages: Sequence[Path], update: bool
) -> Iterator[str]:
    """Yield each failure. With `update`, rewrite the pages instead of comparing."""
    for name, make in tables.items():
        places = [page for page in pages if name in _tables_of(page)]
        if not places:
            yield f"{name}: no page has this table"
            continue
        measured = f"{make()}\n"
        click.echo(f"{name}\n{measured}")
        for page in places:
            if update:
                _rewrite(page, name, measured)
            elif rows := list(changed_rows(_tables_of(page)[name], measured)):
                yield "\n".join([f"{name}: {page.name} differs", *rows])


def _tables_of(page: Path) -> dict[str, str]:
    return {place["name"]: place["table"] for place in _PLACE.finditer(page.read_text("utf-8"))}


def _rewrite(page: Path, name: str, table: str) -> None:
    def replacement(place: re.Match[str]) -> str:
        return f"{place[1]}{table}{place[4]}" if place["name"] == name else place[0]

    write_whole(page, _PLACE.sub(replacement, page.read_text("utf-8")))


@click.command()
@click.argument("names", nargs=-1, type=click.Choice(list(TABLES)))
@click.option("--update", is_flag=True, help="Rewrite the tables instead of checking them.")
def main(names: tuple[str, ...], update: bool) -> None:
    """Check the named tables, or all of them, against the docs."""
    if not CORPORA.is_dir():
        raise click.ClickException(f"no corpora in {CORPORA}: set UMRPARSE_CORPORA")
    pages = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
    unknown = {name for page in pages for name in _tables_of(page)} - TABLES.keys()
    failures = [f"{name}: no function makes this table" for name in sorted(unknown)]
    failures += reproduce({name: TABLES[name] for name in names or TABLES}, pages, update)
    if failures:
        raise click.ClickException("\n".join(["the docs do not match", *failures]))


if __name__ == "__main__":
    main()
