import json
import shutil
from pathlib import Path
from unittest.mock import MagicMock

import pytest
from huggingface_hub import constants
from huggingface_hub.errors import RemoteEntryNotFoundError

from tests.amr.outside.checks import canonical, words
from umrparse.amr.outside import checkpoint, load_parser
from umrparse.errors import ModelError

AMRBART = "xfbai/AMRBART-large-finetuned-AMR3.0-AMRParsing-v2"


class Hub:
    """Stands in for downloads, and fills a cache that is laid out as the client's is."""

    def __init__(self, cache):
        self.cache, self.folders, self.requests = cache, {}, []

    def download(self, repository, name):
        self.requests.append(name)
        if repository not in self.folders:
            raise ConnectionError("no route\nto the hub")
        if not (source := self.folders[repository] / name).exists():
            raise RemoteEntryNotFoundError("404", response=MagicMock())
        root, revision = self.cache / f"models--{repository.replace('/', '--')}", "0" * 40
        for folder in (root / "refs", root / "snapshots" / revision):
            folder.mkdir(parents=True, exist_ok=True)
        (root / "refs" / "main").write_text(revision)
        return shutil.copy(source, root / "snapshots" / revision)


@pytest.fixture(autouse=True)
def hub(tmp_path, monkeypatch):
    hub = Hub(tmp_path / "cache")
    monkeypatch.setattr(constants, "HF_HUB_CACHE", str(hub.cache))
    monkeypatch.setattr(checkpoint, "hf_hub_download", hub.download)
    monkeypatch.chdir(tmp_path)
    return hub


def assert_parses(spec):
    assert canonical(*load_parser(spec).parse([words("Rain.")])) == canonical("(r / rain-01)")


@pytest.mark.parametrize("spec", [AMRBART, "hf://someone/parser"])
def test_a_model_is_downloaded_once(hub, amrbart_folder, spec):
    hub.folders[spec.removeprefix("hf://")] = amrbart_folder
    assert_parses(spec)
    assert hub.requests[-2:] == ["model.safetensors", "pytorch_model.bin"]
    hub.requests.clear()
    assert_parses(spec)
    assert hub.requests == []


def test_the_weights_of_a_model_that_is_no_parser_are_not_downloaded(hub, tmp_path):
    (tmp_path / "config.json").write_text('{"model_type": "bart"}')
    hub.folders[AMRBART] = tmp_path
    with pytest.raises(ModelError, match="neither AMRBART v2"):
        load_parser(AMRBART)
    assert hub.requests == ["config.json", "vocab.json"]


def test_a_failed_download_is_one_line():
    with pytest.raises(ModelError, match=r"^could not download .*\(ConnectionError: no route\)$"):
        load_parser(AMRBART)


def test_amrlib_takes_the_tokenizer_of_its_base_model(hub, amrlib_folder):
    config = Path(shutil.copytree(amrlib_folder, "model"), "config.json")
    base = json.loads(config.read_text())["task_specific_params"]["parse_amr"]["model_name_or_path"]
    config.write_text(config.read_text().replace(json.dumps(base), '"someone/base"'))
    with pytest.raises(ModelError, match="needs a copy of its base model's tokenizer.json"):
        load_parser("model")
    hub.folders["someone/base"] = Path(base)
    assert_parses("model")
    assert set(hub.requests) == {"tokenizer.json"}


@pytest.mark.parametrize(
    "spec",
    ["spring.amr", "out/spring.amr", "modles/AMRBART", "./a/b", "~/a", "", "a" * 999, AMRBART],
    ids=lambda spec: spec[:20],
)
def test_a_mistyped_path_is_not_sent_to_the_hub(hub, spec):
    Path("xfbai").mkdir()
    with pytest.raises(ModelError, match="no file or folder"):
        load_parser(spec)
    assert hub.requests == []


def test_an_id_without_its_prefix_gets_advice():
    with pytest.raises(ModelError, match="write hf://someone/parser$"):
        load_parser("someone/parser")


@pytest.mark.parametrize("name", ["model_parse_xfm.tar.gz", "spring.pt"])
def test_an_archive_or_bare_weights_get_advice(name):
    Path(name).write_bytes(b"\x80\0")
    with pytest.raises(ModelError, match="unpacked folder"):
        load_parser(name)
