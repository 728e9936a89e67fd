import os
import pty
import subprocess
import sys
import termios
from pathlib import Path

import pytest

from tests.corpus.conftest import scratch  # noqa: F401
from tests.corpus.fakes import parse, start
from umrparse.formats.files import load

NO_MODELS = ("--device", "none")


@pytest.fixture(autouse=True)
def story(scratch):  # noqa: F811
    Path("a.txt").write_text("Zoë left", encoding="utf-8")


def test_results_go_to_standard_output_and_nothing_else_is_said():
    result = parse("a.txt")
    assert (result.exit_code, result.stderr) == (0, "")
    assert "Zoë" in result.stdout
    assert result.stdout == parse("-", input="Zoë left").stdout == parse(input="Zoë left").stdout


def test_the_format_follows_the_extension_unless_given():
    parse("a.txt", "-o", "a.json", "--date", "2024-03-01")
    assert str(load("a.json").date) == "2024-03-01"
    parse("a.txt", "-o", "b.json", "--format", "umr")
    assert Path("b.json").read_bytes() == parse("a.txt").stdout_bytes


def test_exports_name_their_document_and_annotation_gets_no_id():
    parse("a.txt", "-o", "out/", "--format", "graphml")
    assert ">a</data>" in Path("out/a.graphml").read_text(encoding="utf-8")
    assert ">a</data>" in parse("a.txt", "--format", "graphml").stdout
    assert "doc_id" not in parse("a.txt").stdout


def test_input_format_and_encoding_are_obeyed():
    Path("b.txt").write_bytes("Zoë won't".encode("cp1252"))
    assert "n't" in parse("b.txt", "--encoding", "cp1252", "--input-format", "lines").stdout.split()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["missing.txt"], "missing.txt: No such file"),
        (["a.txt", "missing.txt", "-o", "out"], "missing.txt: No such file"),
        (["empty.txt"], "empty.txt: the file is empty"),
        (["binary.txt"], "binary.txt:1: not UTF-8"),
        (["a.txt", "--input-format", "conllu"], "a.txt:1: CoNLL-U has 10 columns"),
        (["graphs.amr"], "graphs.amr: AMR is not text to parse: use umrparse convert"),
        (["a.txt", "--encoding", "runes"], "unknown encoding"),
        (["a.txt", "-o", "nowhere/a.umr"], "nowhere: no such folder"),
        (["a.txt", "-o", "./a.txt", "--force"], "a.txt is among the inputs"),
        (["a.txt", "empty.txt"], "give -o FOLDER"),
        (["a.txt", "empty.txt", "-o", "all.umr"], "give -o FOLDER"),
        (["a.txt"], "no such device"),
    ],
)
def test_each_fault_is_one_line_and_inputs_come_before_models(arguments, message):
    Path("empty.txt").touch()
    Path("graphs.amr").write_text("(g / go-02)")
    Path("binary.txt").write_bytes(b"\x89PNG\0")
    result = parse(*arguments, *NO_MODELS)
    assert (result.exit_code, result.stdout, result.stderr.count("\n")) == (1, "", 1)
    assert message in result.stderr


def test_a_failed_parse_names_the_file_and_leaves_the_old_output():
    parse("a.txt", "-o", "a.umr")
    before = Path("a.umr").read_bytes()
    Path("a.txt").write_text("REFUSE")
    assert "a.txt:4: sentence 1 is too long" in parse("a.txt", "-o", "a.umr").stderr
    assert Path("a.umr").read_bytes() == before


def test_our_own_output_is_replaced_but_a_corrected_one_only_by_force():
    parse("a.txt", "-o", "a.umr")
    Path("a.txt").write_text("Mira came")
    assert parse("a.txt", "-o", "a.umr").exit_code == 0
    assert "Mira" in Path("a.umr").read_text()
    Path("a.umr").write_text("corrected")
    assert "--force" in parse("a.txt", "-o", "a.umr", *NO_MODELS).stderr
    assert Path("a.umr").read_text() == "corrected"
    assert parse("a.txt", "-o", "a.umr", "--force").exit_code == 0
    assert "Mira" in Path("a.umr").read_text()


def test_a_home_that_cannot_be_written_stops_nothing(monkeypatch):
    monkeypatch.setenv("XDG_STATE_HOME", str(Path("a.txt").absolute()))
    assert parse("a.txt", "-o", "a.umr").exit_code == 0
    assert "thing" in Path("a.umr").read_text(encoding="utf-8")


def test_the_download_notice_is_plain():
    _, stderr = start("a.txt", "--device", "download").communicate()
    assert stderr == "Downloading the encoder, once.\n"


def test_a_terminal_shows_a_progress_bar():
    ours, theirs = pty.openpty()
    termios.tcsetwinsize(theirs, (24, 80))
    start("a.txt", stderr=theirs).communicate()
    assert b"sentences" in os.read(ours, 4096)
    os.close(ours)
    os.close(theirs)


def test_help_imports_no_model_code():
    command = [sys.executable, "-X", "importtime", "-m", "umrparse", "parse", "--help"]
    result = subprocess.run(command, capture_output=True, text=True, check=True)
    assert "--input-format" in result.stdout
    assert not {"torch", "ufal", "ray"} & set(result.stderr.split())
