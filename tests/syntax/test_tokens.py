import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from umrparse.syntax.tokens import spaced_tokens, split_token


def words_of(text):
    return [word for token in spaced_tokens(text) for word in split_token(token, text)]


@pytest.mark.parametrize("form", ["NFC", "NFD"])
def test_offsets_point_into_the_text_as_given(form):
    text = unicodedata.normalize(form, "Zoë's (Šťastná) met 한국,王芳 in São-Paulo 🙂.")
    words = words_of(text)
    assert (
        " ".join(w.text for w in words) == "Zoë 's ( Šťastná ) met 한국 , 王芳 in São - Paulo 🙂 ."
    )
    assert [unicodedata.normalize("NFC", text[w.start : w.end]) for w in words] == [
        word.text for word in words
    ]


def test_any_space_or_control_character_separates():
    words = words_of("555\xa0010\u202f0199\u3000a\x07b\x0cc\u2028d")
    assert [word.text for word in words] == ["555", "010", "0199", "a", "b", "c", "d"]


def test_invisible_characters_are_left_out_but_joiners_stay():
    text = "\ufeffhy\xadphen,\u200b \u200e \u200d 👩\u200d🔬"
    assert [(w.text, text[w.start : w.end]) for w in words_of(text)] == [
        ("hyphen", "hy\xadphen"),
        (",", ","),
        ("👩\u200d🔬", "👩\u200d🔬"),
    ]


@given(st.text() | st.text("ae\u0301\u0323é.'s- \xad\u1112\u1161\u200d"))
def test_words_are_clean_and_in_order(text):
    position = 0
    for word in words_of(text):
        assert word.text.split() == [word.text]
        assert unicodedata.is_normalized("NFC", word.text)
        assert position <= word.start <= word.end <= len(text)
        position = word.end
