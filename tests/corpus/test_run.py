import errno
import os
import tracemalloc
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.corpus.fakes import outputs, parse, write_corpus
from umrparse.corpus.names import file_name
from umrparse.formats.json_format import read_json

NEWS = {"a": "One", "b": "Two", "c": "Three"}


def run(*arguments, texts=NEWS):
    result = parse(write_corpus(texts), "-o", "out", *arguments)
    return result.exit_code, result.stderr.strip()


def write_files(files):
    for name, text in files.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_text(text)


def test_a_folder_is_mirrored_and_each_output_is_as_if_parsed_alone(caplog):
    write_files({"in/a.txt": "One", "in/x/a.txt": "Two", "in/.hidden.txt": "No", "in/a.png": "No"})
    Path("in/x/loop").symlink_to("..")
    assert parse("in", "-o", "out", "--format", "json").exit_code == 0
    assert outputs() == {
        f"{name}.json": parse(f"in/{name}.txt", "--format", "json").stdout for name in ("a", "x/a")
    }
    assert "passed over 1 file" in caplog.text


def test_each_conllu_document_gets_a_file():
    row = "1\tHi" + "\t_" * 8
    write_files({"t.conllu": f"# newdoc id = n1\n{row}\n\n# newdoc\n{row}\n"})
    assert "give -o FOLDER" in parse("t.conllu").stderr
    parse("t.conllu", "-o", "out")
    assert set(outputs()) == {"n1.umr", "t-2.umr"}


def test_a_records_date_comes_before_the_option():
    records = '{"id": "a", "text": "One", "date": "2020-01-02"}\n{"text": "Two"}'
    options = "--input-format", "jsonl", "--format", "json", "--date", "2024-03-01"
    parse("-", "-o", "out", *options, input=records)
    dates = {name: str(read_json(text).date) for name, text in outputs().items()}
    assert dates == {"a.json": "2020-01-02", "stdin-2.json": "2024-03-01"}


def test_a_rerun_redoes_only_what_changed_or_is_missing():
    assert run() == (0, "3 parsed")
    assert run() == (0, "0 parsed, 3 already done")
    Path("out/c.umr").unlink()
    assert run(texts=NEWS | {"a": "New"}) == (0, "2 parsed, 1 already done")
    assert "New" in outputs()["a.umr"]


@pytest.mark.parametrize("arguments", [["--fast"], ["--date", "2024-03-01"], ["--amr", "other"]])
def test_other_settings_redo_everything(arguments):
    run()
    assert run(*arguments) == (0, "3 parsed")


@pytest.mark.parametrize("changed", ["model", "rules/roles.tsv", "member", ".package/weights"])
def test_weights_and_tables_count_by_their_content(changed):
    write_files(dict.fromkeys(["model", "rules/roles.tsv", "member", ".package/weights"], "1"))
    arguments = "--ud-model", "model", "--heuristics", "rules", "--amr", "member"
    run(*arguments)
    write_files({changed: "1"})
    assert run(*arguments) == (0, "0 parsed, 3 already done")
    write_files({changed: "2"})
    assert run(*arguments) == (0, "3 parsed")


def test_corrections_are_overwritten_only_by_force():
    run()
    write_files({"out/a.umr": "corrected"})
    assert run() == (0, "0 parsed, 2 already done, 1 kept as edited")
    status, summary = run("--fast")
    assert (status, outputs()["a.umr"]) == (1, "corrected")
    assert "out/a.umr was edited" in summary
    assert run("--fast", "--force") == (0, "1 parsed, 2 already done")


def test_a_file_saved_during_the_parse_is_kept():
    assert run(texts={"a": "EDIT out/a.umr"})[0] == 1
    assert outputs() == {"a.umr": "corrected meanwhile"}


def test_inputs_are_never_overwritten():
    write_files({"in/a.umr": "One", "in/b.txt": "Two"})
    options = "--input-format", "text", "--force"
    for inputs in (["in"], ["in/a.umr", "in/b.txt"]):
        assert "is among the inputs" in parse(*inputs, "-o", "in", *options).stderr
    assert Path("in/a.umr").read_text() == "One"


def test_an_output_folder_inside_the_input_is_not_read():
    write_files({"in/a.txt": "One"})
    parse("in", "-o", "in/out")
    assert parse("in", "-o", "in/out").stderr == "0 parsed, 1 already done\n"


def test_ids_neither_escape_nor_collide(tmp_path):
    ids = ["../x", f"{tmp_path}/x", "..", "x", "X", "a/b", "a-b", "a\\b", "nul", "é" * 300, ".x"]
    texts = {name: f"Text{number}" for number, name in enumerate(ids)}
    assert run(texts=texts) == (0, f"{len(ids)} parsed")
    assert len({name.casefold() for name in outputs() if "/" not in name}) == len(ids)
    assert {path.name for path in tmp_path.glob("[!.]*")} == {"news.jsonl", "out"}


@given(st.text(min_size=1) | st.text("./\\a~", min_size=1))
def test_any_id_gives_a_plain_file_name(document_id):
    name = file_name(document_id)
    assert not name.startswith(".")
    assert not set(name) & set('/\\:*?"<>|\0 ')
    assert 0 < len(name.encode()) < 200


def test_a_repeated_id_is_refused_and_the_first_stands():
    write_files({"n.jsonl": '{"id": 1, "text": "One"}\n{"id": "1", "text": "Two"}'})
    assert (
        "n.jsonl:2 (id 1): has the same id or name as n.jsonl:1"
        in parse("n.jsonl", "-o", "out").stderr
    )
    assert "One" in outputs()["1.umr"]


def test_bad_documents_are_named_and_cost_no_other():
    Path("out/d.umr").mkdir(parents=True)
    status, summary = run(texts={"a": "REFUSE", "b": "BUG", "c": "", "d": "One", "e": "Fine"})
    assert (status, list(outputs())) == (1, ["e.umr"])
    assert summary.split("\n  ") == [
        "1 parsed, 4 failed:",
        "news.jsonl:1 (id a): sentence 1 is too long (text line 4)",
        "news.jsonl:2 (id b): KeyError: 's1x'",
        "news.jsonl:3: there is no text to parse",
        "news.jsonl:4 (id d): out/d.umr: Is a directory",
    ]


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_model_that_cannot_load_stops_the_run_at_once(jobs):
    assert run("--device", "none", "--jobs", jobs) == (1, "Error: no such device")


def test_an_empty_folder_is_an_error():
    Path("in").mkdir()
    assert "found no documents" in parse("in", "-o", "out").stderr


def test_a_full_disk_stops_the_run_and_leaves_no_half_file(monkeypatch):
    def full(descriptor):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    run()
    before = outputs()
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", full)
        assert run("--fast") == (1, "Error: out/a.umr: No space left on device")
    assert outputs() == before
    assert len(list(Path("out").iterdir())) == 4
    assert run("--fast")[0] == 0


def test_json_lines_are_not_held_in_memory():
    run()
    size = Path(write_corpus({f"d{n}": ("a" * 999 + " ") * 50 for n in range(100)})).stat().st_size
    tracemalloc.start()
    assert parse("news.jsonl", "-o", "out").exit_code == 0
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < size / 3
