"""The outside resources that a user supplies."""

import numpy as np
import pytest
from hypothesis import given

from tests.formats.samples import damaged
from umrparse import InputError, ModelError
from umrparse.layers.inventory import Inventory
from umrparse.layers.syntagnet import collocation_edges, read_syntagnet
from umrparse.layers.verbatlas import atlas_frame, read_verbatlas
from umrparse.layers.wordnet import open_wordnet

INVENTORY = Inventory(["bank%1:17:01::", "river%1:17:00::"], np.array([7, 3]))
COLLOCATIONS = "'bank%1:17:01::':\n  collocation:\n  - 'river%1:17:00::'\n  - 'x%1:03:00::'\n"


def test_wordnet_gives_synsets_by_key(wordnet):
    synset = wordnet.synset_of("bank%1:17:01::")
    assert (synset.name(), synset.lexname()) == ("bank.n.01", "noun.object")
    assert wordnet.synset_of("bank%1:17:09::") is None


def test_a_folder_without_wordnet_is_named(tmp_path):
    with pytest.raises(ModelError, match=f"{tmp_path.name}: not a WordNet database"):
        open_wordnet(tmp_path)


def test_syntagnet_as_windows_saves_it(tmp_path):
    (tmp_path / "c.yaml").write_text(COLLOCATIONS, encoding="utf-8-sig", newline="\r\n")
    assert read_syntagnet(tmp_path / "c.yaml", INVENTORY).tolist() == [[7, 3]]


@pytest.mark.parametrize("text", ["a: [", "bank: river", "- bank"])
def test_other_text_is_not_taken_for_syntagnet(text):
    with pytest.raises(InputError, match="c.yaml: not SyntagNet's"):
        collocation_edges(text, INVENTORY, "c.yaml")


@given(damaged(COLLOCATIONS))
def test_damaged_syntagnet_is_refused_or_read(text):
    try:
        assert set(collocation_edges(text, INVENTORY, "c.yaml").flat) <= {3, 7}
    except InputError as error:
        assert "\n" not in str(error)


def test_verbatlas(tmp_path):
    (tmp_path / "VA_frame_ids.tsv").write_text("# names\nva:1f\tNAP\n")
    (tmp_path / "pb2va.tsv").write_text("# links\nsleep.01>va:1f\tA0>Napper\n", newline="\r\n")
    assert read_verbatlas(tmp_path) == {"sleep.01": ("NAP", {"ARG0": "Napper"})}
    assert atlas_frame(read_verbatlas(tmp_path), "sleep_in.01").name == "NAP"
    (tmp_path / "pb2va.tsv").write_text("# links\nsleep.01>va:2f\n")
    with pytest.raises(InputError, match="pb2va.tsv:2: expected a roleset"):
        read_verbatlas(tmp_path)
