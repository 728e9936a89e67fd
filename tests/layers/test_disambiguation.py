import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from umrparse.layers.disambiguation import Disambiguator, SenseModel
from umrparse.layers.inventory import Target

KEYS = ["bank%1:14:00::", "bank%1:17:01::", "river%1:17:00::"]
BANK, RIVER = range(2), range(2, 3)
# Only the two senses of "bank" have vectors, and only the second is linked to "river".
MODEL = SenseModel(
    keys=np.frombuffer("\n".join(KEYS).encode(), np.uint8),
    synsets=np.arange(3),
    frequencies=np.array([1, 0, 0], np.float32),
    edges=np.array([[1, 2]]),
    covered=np.arange(2),
    vectors=np.eye(2, dtype=np.int8),
    projection=np.zeros((2, 2)),
    bias=np.zeros(2),
    weights=np.array([10, 1, 0, 1, 0.5], np.float32),
)


def chosen(targets, query=(1, 1), **options):
    queries = np.array([query] * len(targets), np.float32).reshape(-1, 2)
    return list(Disambiguator(MODEL).choose(queries, targets, **options))


def test_the_nearest_vector_wins_and_frequency_breaks_a_tie():
    bank = [Target(0, (0,), BANK)]
    assert chosen(bank, query=(0, 1))[0][0] == 1
    assert chosen(bank) == [(0, pytest.approx(1 / (1 + np.exp(-1))))]


def test_a_related_word_decides_only_in_connected_text():
    targets = [Target(0, (0,), BANK), Target(1, (0,), RIVER)]
    assert chosen(targets)[0][0] == 1
    assert chosen(targets, connected=False)[0][0] == 0


def test_a_repeated_word_does_not_vote_for_itself():
    (alone,) = chosen([Target(0, (0,), BANK)])
    assert chosen([Target(0, (0,), BANK), Target(0, (1,), BANK)])[0] == pytest.approx(alone)


@given(st.lists(st.tuples(st.integers(1, 200), st.sampled_from([BANK, RIVER])), max_size=6))
def test_every_target_gets_one_of_its_senses(sentences):
    targets = [Target(n, (w,), own) for n, (size, own) in enumerate(sentences) for w in range(size)]
    for target, (sense, confidence) in zip(targets, chosen(targets), strict=True):
        assert sense in target.senses
        assert 0.5 <= confidence <= 1


def test_a_saved_model_has_the_same_inventory(tmp_path):
    MODEL.save(tmp_path / "model.npz")
    inventory = SenseModel.load(tmp_path / "model.npz").inventory()
    assert (inventory.senses("bank", "n"), inventory.number(KEYS[2])) == (BANK, 2)
