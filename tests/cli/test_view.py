import networkx as nx
import pandas as pd
import pytest
from click.testing import CliRunner

from tests.exports.samples import mill
from umrparse.cli import main
from umrparse.formats.files import load
from umrparse.formats.json_format import write_json
from umrparse.formats.umr_writer import write_umr

UMR = write_umr(mill())


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "mill.umr").write_text(UMR, encoding="utf-8")
    (tmp_path / "mill.json").write_text(write_json(mill()), encoding="utf-8")
    return tmp_path


def view(*arguments, **options):
    return CliRunner().invoke(main, ["view", *arguments], catch_exceptions=False, **options)


def test_a_page_goes_to_standard_output(folder):
    assert view("-", input=UMR).stdout.startswith("<!doctype html>")
    assert "flood-01" in view("mill.json").stdout


def test_a_corrected_file_is_exported_by_extension(folder):
    (folder / "mill.umr").write_text(UMR.replace('"Lund"', '"Berg"'), encoding="utf-8")
    for name in ("events.csv", "mill.graphml", "corrected.json"):
        assert view("mill.umr", "-o", name).exit_code == 0
    assert pd.read_csv("events.csv").arg0[2] == "Vera Berg"
    assert nx.read_graphml("mill.graphml").nodes["s1p"]["label"] == "Vera Berg"
    assert len(load("corrected.json").sentences) == 3


def test_gold(folder):
    (folder / "gold.umr").write_text(UMR.replace("sell-01", "buy-01"), encoding="utf-8")
    assert "s2s/buy-01 :ARG0" in view("mill.umr", "--gold", "gold.umr").stdout


def test_unreadable_annotation_is_marked_in_a_page_and_stops_an_export(folder):
    broken = UMR.replace("(s1f :after s2s)", "(s1f)")
    (folder / "mill.umr").write_text(broken, encoding="utf-8")
    line = broken[: broken.index("(s1f)")].count("\n") + 1
    assert f"Fallback: line {line}: " in view("mill.umr").stdout
    result = view("mill.umr", "--format", "csv")
    assert (result.exit_code, result.stdout) == (1, "")
    assert f"mill.umr:{line}: " in result.stderr


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("none.umr", "none.umr: No such file"),
        ("mill.umr -o events.xlsx", "give --format"),
        ("mill.umr --gold mill.json -o events.csv", "--gold needs a page"),
        ("mill.umr -o mill.umr --format html", "is an input"),
        ("mill.json -o mill.umr", "may hold corrections"),
        ("mill.json -o mill.umr --format csv", "may hold corrections"),
    ],
)
def test_errors_lose_nothing(folder, arguments, message):
    result = view(*arguments.split())
    assert (result.exit_code, message in result.stderr) == (1, True)
    assert (folder / "mill.umr").read_text(encoding="utf-8") == UMR
