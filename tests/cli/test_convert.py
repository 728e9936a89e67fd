import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

from tests.corpus.conftest import scratch  # noqa: F401
from umrparse.cli import main
from umrparse.convert.documents import NO_TEXT_FALLBACK
from umrparse.document import Relation
from umrparse.formats.files import load

AMR = """# ::id a.1
# ::snt She can't visit France.
(p / possible-01 :polarity -
    :ARG1 (v / visit-01 :ARG0 (s / she) :ARG1 (c / country :name (n / name :op1 "France"))))

(g / go-02 :ARG0 (i / i))
"""


@pytest.fixture
def source(tmp_path, scratch):  # noqa: F811
    (tmp_path / "in.amr").write_text(AMR)
    return str(tmp_path / "in.amr")


@pytest.mark.parametrize("name", ["out.umr", "out.json"])
def test_a_file_is_aligned_and_converted(source, tmp_path, name):
    result = CliRunner().invoke(main, ["convert", source, "-o", str(tmp_path / name)])
    assert (result.exit_code, result.stdout) == (0, "")
    first, second = load(tmp_path / name).sentences
    assert first.words == ["She", "can't", "visit", "France."]
    assert {v: node.tokens for v, node in first.graph.nodes.items()} == {
        "s1v": (2,),
        "s1p": (0,),
        "s1c": (3,),
        "s1n": (),
    }
    assert first.graph.value("s1c", "wiki") == "France"
    assert Relation("author", "neutral-negative", "s1v") in first.modal
    assert second.graph.value("s2p", "refer-person") == "1st"
    assert NO_TEXT_FALLBACK in second.fallbacks


def test_the_format_follows_the_extension(source):
    CliRunner().invoke(main, ["convert", source, "-o", "page.HTML"])
    assert Path("page.HTML").read_text(encoding="utf-8").startswith("<!doctype html>")


def test_the_input_is_never_overwritten(source):
    result = CliRunner().invoke(main, ["convert", source, "-o", source, "--force"])
    assert result.exit_code == 1 and "is among the inputs" in result.stderr
    assert Path(source).read_text() == AMR


def test_our_own_output_is_replaced_but_a_corrected_one_only_by_force(source):
    def convert(*options):
        return CliRunner().invoke(main, ["convert", source, "-o", "out.umr", *options]).exit_code

    assert convert() == convert() == 0
    Path("out.umr").write_text("corrected")
    assert (convert(), Path("out.umr").read_text()) == (1, "corrected")
    assert convert("--force") == 0 and len(load("out.umr").sentences) == 2


def test_own_tables_are_used(source, tmp_path):
    (folder := tmp_path / "rules").mkdir()
    (folder / "entity-types.tsv").write_text("amr\tumr\ncountry\tnation\n")
    result = CliRunner().invoke(main, ["convert", source, "--heuristics", str(folder)])
    assert "(s1n / nation" in result.stdout


@pytest.mark.parametrize(
    ("text", "message"),
    [("# ::snt Go.\n(g / go-02\n", "in.amr:2"), ("# only a comment\n", "in.amr: no AMR graph")],
)
def test_bad_input_is_one_line_and_writes_nothing(tmp_path, text, message):
    (tmp_path / "in.amr").write_text(text)
    arguments = ["convert", str(tmp_path / "in.amr"), "-o", str(tmp_path / "out.umr")]
    result = CliRunner().invoke(main, arguments)
    assert result.exit_code == 1 and message in result.stderr
    assert not (tmp_path / "out.umr").exists()


def test_torch_is_not_imported(source):
    script = (
        "import sys; from umrparse.cli import main;"
        "main(['convert', sys.argv[1]], standalone_mode=False); sys.exit('torch' in sys.modules)"
    )
    assert (
        subprocess.run([sys.executable, "-c", script, source], capture_output=True).returncode == 0
    )
