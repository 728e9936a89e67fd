import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.amr.outside.checks import words
from tests.strategies import WORDS
from umrparse.amr.outside.plain_text import plain_text
from umrparse.syntax.tokens import spaced_tokens, split_token


def placed(text):
    return [word for token in spaced_tokens(text) for word in split_token(token, text)]


@pytest.mark.parametrize(
    "text",
    ["Kim's 20-year ban (5%) won't end.", '"Go," she said, "and/or pay $5."', "<s> stays", ""],
)
def test_words_without_offsets_are_spaced_as_usual(text):
    assert plain_text(words(text)) == text


def test_offsets_keep_the_spacing_of_the_source():
    assert plain_text(placed("Rain - “lots”\nof it did n't\tfall")) == (
        'Rain - "lots" of it didn\'t fall'
    )


@given(st.lists(st.sampled_from([*WORDS, "-", "isn't", "(a)", "x-ray"])).map(" ".join))
def test_only_spaces_change(text):
    assert plain_text(placed(text)) == text
    assert plain_text(words(text)).replace(" ", "") == text.replace(" ", "")
