import pytest
from click.testing import CliRunner

from eval.baselines import with_trivial_layers
from eval.reproduce import main, reproduce
from tests.scoring.building import block
from umrparse.document import Relation
from umrparse.formats.umr_reader import read_umr
from umrparse.scoring.text_table import Table

EMPTY = "Before.\n<!-- table: demo -->\n<!-- /table -->\nAfter.\n"


def failures(page, row, update=False):
    return list(reproduce({"demo": lambda: Table(["set", "size", "F1"], [row])}, [page], update))


@pytest.fixture
def page(tmp_path):
    path = tmp_path / "page.md"
    path.write_text(EMPTY)
    assert failures(path, ["news", 49, "99.8"])
    assert not failures(path, ["news", 49, "99.8"], update=True)
    return path


def test_update_changes_only_the_table(page):
    table = "| set  | size | F1   |\n| ---- | ---- | ---- |\n| news | 49   | 99.8 |\n"
    assert page.read_text() == EMPTY.replace("<!-- /", f"{table}<!-- /")


@pytest.mark.parametrize("score", ["99.3", "100.0"])
def test_score_within_the_tolerance_passes(page, score):
    assert not failures(page, ["news", 49, score])


@pytest.mark.parametrize("row", [["news", 49, "99.2"], ["news", 50, "99.8"], ["web", 49, "99.8"]])
def test_moved_figure_or_changed_word_fails(page, row):
    assert "demo: page.md differs" in failures(page, row)[0]


def test_table_without_a_place_fails(page):
    page.write_text("No tables.\n")
    assert failures(page, ["news", 49, "99.8"]) == ["demo: no page has this table"]


def test_documented_corpus_counts_are_current(corpora):
    result = CliRunner().invoke(main, ["corpus-sizes", "corpus-labels"])
    assert result.exit_code == 0, result.output


def test_trivial_layers():
    text = "".join(block(n, f"(s{n}p / purr-01 :ARG0 (s{n}c / cat) :aspect state)") for n in (1, 2))
    second = with_trivial_layers(read_umr(text).document).sentences[1]
    assert second.temporal == [Relation("document-creation-time", "before", "s2p")]
    assert Relation("author", "full-affirmative", "s2p") in second.modal
    assert second.coref == [Relation("s1c", "same-entity", "s2c")]
