import datetime
import json
import shutil
import sys

import pytest
import torch

from tests.amr.outside.checks import canonical, words
from tests.amr.outside.tiny_models import GRAPHS, POSITIONS, SENTENCES, edit_config
from umrparse.amr.outside import load_parser
from umrparse.errors import ModelError


@pytest.fixture(params=["amrbart_folder", "amrlib_folder"])
def folder(request):
    return request.getfixturevalue(request.param)


@pytest.fixture
def copy(amrbart_folder, tmp_path):
    return shutil.copytree(amrbart_folder, tmp_path / "model")


def refusal(folder, **options):
    with pytest.raises(ModelError) as raised:
        load_parser(str(folder), **options)
    message = str(raised.value)
    assert str(folder) in message and "\n" not in message
    return message


def test_a_model_gives_its_graphs_in_order_and_in_silence(folder, capfd):
    capfd.readouterr()
    graphs = load_parser(str(folder)).parse([words(text) for text in SENTENCES * 3])
    assert [*map(canonical, graphs)] == [*map(canonical, GRAPHS * 3)]
    assert capfd.readouterr() == ("", "")


def test_a_sentence_past_the_limit_is_not_cut(folder):
    parser = load_parser(str(folder))
    graphs = parser.parse([words("Rain. " * POSITIONS), words("Rain."), []])
    assert [*map(canonical, graphs)] == [None, canonical(GRAPHS[2]), None]
    assert parser.parse([]) == []


def test_output_that_is_cut_off_gives_no_graph(amrlib_folder, tmp_path):
    folder = shutil.copytree(amrlib_folder, tmp_path / "model")
    tasks = json.loads((folder / "config.json").read_text())["task_specific_params"]
    tasks["parse_amr"]["max_out_len"] = 6
    edit_config(folder, task_specific_params=tasks)
    assert load_parser(str(folder)).parse([words(SENTENCES[0])]) == [None]


@pytest.mark.parametrize("name", ["config.json", "vocab.json", "merges.txt", "pytorch_model.bin"])
def test_a_missing_or_damaged_file_is_refused(copy, name):
    (copy / name).write_text("not the real content\n")
    refusal(copy)
    (copy / name).unlink()
    assert name in refusal(copy)


def test_a_model_that_is_no_parser_is_refused(copy):
    vocabulary = copy / "vocab.json"
    vocabulary.write_text(vocabulary.read_text().replace("<AMR>", "other"))
    assert "lacks <AMR>" in refusal(copy)
    edit_config(copy, model_type="roberta")
    assert "neither AMRBART v2" in refusal(copy)


def test_a_vocabulary_larger_than_the_model_is_refused(copy):
    ids = json.loads((copy / "vocab.json").read_text())
    (copy / "vocab.json").write_text(json.dumps(ids | {"extra": len(ids)}))
    assert "more vocabulary entries" in refusal(copy)


def test_missing_weights_are_not_made_up(copy, capfd):
    weights = torch.load(copy / "pytorch_model.bin")
    del weights["model.encoder.layers.0.fc1.weight"]
    torch.save(weights, copy / "pytorch_model.bin")
    assert "fc1.weight" in refusal(copy)
    assert capfd.readouterr().err == ""


def test_weights_that_hold_other_objects_are_refused(copy):
    weights = torch.load(copy / "pytorch_model.bin")
    torch.save(weights | {"saved": datetime.date(2024, 1, 1)}, copy / "pytorch_model.bin")
    assert "more than weights" in refusal(copy)


def test_code_that_comes_with_a_model_is_not_run(copy):
    (copy / "custom.py").write_text("raise SystemExit")
    edit_config(copy, auto_map={"AutoModelForSeq2SeqLM": "custom.Model", "AutoConfig": "custom.C"})
    assert canonical(*load_parser(str(copy)).parse([words("Rain.")])) == canonical(GRAPHS[2])


def test_an_unknown_device_is_refused(amrbart_folder):
    assert "abacus" in refusal(amrbart_folder, device="abacus")


def test_the_extra_is_named_where_transformers_is_missing(amrbart_folder, monkeypatch):
    monkeypatch.setitem(sys.modules, "transformers", None)
    assert "umrparse[seq2seq]" in refusal(amrbart_folder)
