import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from tokenizers import Tokenizer, models, processors

from tests.amr.outside.checks import assert_well_formed, canonical
from umrparse.amr.outside.amrlib import Amrlib, amrlib_settings, read_serialised
from umrparse.amr.outside.checkpoint import Checkpoint
from umrparse.amr.outside.repair import build_graph


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("( a :op1 ( b_0 ) :op2 ( b_1 :mod b_0 ) )", "(x / a :op1 (y / b) :op2 (z / b :mod y))"),
        ("( a :mod b :poss ( b ) )", "(x / a :mod y :poss (y / b))"),
        ('( a :value "x (y) / z" :quant -1.5 )', '(x / a :value "x (y) / z" :quant -1.5)'),
        ("( a :mod ( imperative ) :li 1/2 )", '(x / a :mod (y / imperative) :li "1/2")'),
        ("( imperative :mode imperative )", "(x / imperative :mode imperative)"),
        ('( a :op1 "New York :op2 "City" )', '(x / a :op1 "New York" :op2 "City")'),
        ('( a :mod ( b :op1 "c ) :li 1 )', '(x / a :mod (y / b :op1 "c") :li 1)'),
        ("a :mod ( b", "(x / a :mod (y / b))"),
        ("( a :mod b :poss ( c :mod b ) )", "(x / a :mod (y / b) :poss (z / c :mod y))"),
        ("( a :mod b stray :poss ( b ) )", "(x / a :mod y :poss (y / b))"),
        ("plain words", None),
    ],
)
def test_text_is_read_and_repaired(text, expected):
    assert canonical(build_graph(read_serialised(text))) == canonical(expected)


PARTS = [" (", " )", " :ARG0", " :", "-of", " cat", " dog", "_1", ' "', '"', " 5", " -", " /", "\\"]


@settings(max_examples=300)
@given(st.lists(st.sampled_from(PARTS) | st.text(max_size=3), min_size=8, max_size=60))
def test_whatever_follows_a_concept_gives_a_well_formed_graph(parts):
    assert_well_formed(build_graph(read_serialised("( cat" + "".join(parts))))


def notation_of(folder, config):
    return Amrlib(Checkpoint(str(folder)), config, amrlib_settings(config))


def test_markers_in_a_sentence_stay_text(amrlib_folder):
    notation = notation_of(amrlib_folder, json.loads((amrlib_folder / "config.json").read_text()))
    text = "a <s> b </s> c <mask> <pad>"
    ids = notation.encode(text)
    assert (ids[0], notation.tokenizer.decode(ids), ids[-1]) == (0, text, 2)


def test_a_sentence_cannot_end_the_input_of_t5(tmp_path):
    tokenizer = Tokenizer(models.Unigram([("<pad>", 0), ("</s>", 0), ("<unk>", 0), ("a", -1)], 2))
    tokenizer.add_special_tokens(["<pad>", "</s>", "<unk>"])
    tokenizer.post_processor = processors.TemplateProcessing("$A </s>", None, [("</s>", 1)])
    tokenizer.save(str(tmp_path / "tokenizer.json"))
    tasks = {"translation_amr_to_text": {"max_in_len": 9, "max_out_len": 9}}
    config = {"decoder_start_token_id": 0, "eos_token_id": 1, "task_specific_params": tasks}
    assert notation_of(tmp_path, config).encode("a</s>a") == [3, 2, 3, 1]
