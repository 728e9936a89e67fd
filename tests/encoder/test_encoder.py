import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st

from umrparse.encoder.checkpoint import encoder_folder
from umrparse.encoder.encoder import Encoder
from umrparse.encoder.network import FIRST_ADAPTED_LAYER, LAYER_COUNT
from umrparse.encoder.pieces import MAX_WINDOW_PIECES, MAX_WORD_PIECES
from umrparse.errors import ModelError


@pytest.fixture(scope="module")
def plain():
    return Encoder(adapters=None)


def test_states_are_those_of_the_reference_implementation(plain):
    from transformers import RobertaConfig, RobertaModel

    config = RobertaConfig(
        vocab_size=50265, max_position_embeddings=514, type_vocab_size=1, layer_norm_eps=1e-5
    )
    reference = RobertaModel.from_pretrained(
        encoder_folder(), config=config, add_pooling_layer=False
    )
    words = ["The", "ship", "was", "late", "."]
    [window] = plain.tokenizer.windows(words)
    layers = reference(torch.tensor([window.ids]), output_hidden_states=True).hidden_states
    expected = torch.cat([layers[FIRST_ADAPTED_LAYER], layers[LAYER_COUNT]], dim=-1)[0, 1:-1]
    ours = plain.encode([["Another", "sentence"], words])[1].float()
    assert torch.cosine_similarity(ours, expected).min() > 0.995


def test_text_is_never_a_special_token(plain):
    [window] = plain.tokenizer.windows(["<s>", "<mask>", "</s>", "<pad>"])
    assert not {0, 1, 2, 3, 50264} & set(window.ids[1:-1])


@given(st.lists(st.text(min_size=1, max_size=40), min_size=1, max_size=20), st.integers(1, 40))
def test_every_word_is_in_one_window_that_fits(plain, words, repeats):
    windows = plain.tokenizer.windows(words * repeats)
    sizes = [size for window in windows for size in window.sizes]
    assert len(sizes) == len(words) * repeats
    assert min(sizes) > 0
    assert all(
        len(w.ids) == sum(w.sizes) + 2 <= MAX_WINDOW_PIECES + MAX_WORD_PIECES + 2 for w in windows
    )


def test_a_folder_without_the_model_is_one_clear_error(tmp_path):
    with pytest.raises(ModelError, match="not a roberta-base checkpoint"):
        Encoder(tmp_path)
