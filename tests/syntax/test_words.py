import pytest
from hypothesis import given
from hypothesis import strategies as st

from umrparse.limits import MAX_TOKEN_CHARACTERS
from umrparse.syntax.words import plain_form, split_words

URL = "https://example.org/~kim/a_(b).pdf#p2"


@pytest.mark.parametrize(
    "expected",
    [
        "wo n't",
        "Mira ’s",
        "can not",
        "20 - year",
        "non-stop",
        "( U.S. )",
        "Mr.",
        "spying .",
        "24/7",
        "3:1 .",
        "-3.5",
        "$ 1,200.50",
        "2024-03-01",
        "@helpdesk",
        "<mask>",
        "kim@example.org ,",
        "***",
        "first …",
        f'" {URL} "',
        f"“ {URL} ” .",
        f"`` {URL} ''",
        f'{URL} " , he',
        "https://en.wikipedia.org/wiki/Java_(island) .",
        "( https://example.org/a )",
    ],
)
def test_splits(expected):
    assert split_words(expected.replace(" ", "")) == expected.split()


@given(st.text(min_size=1) | st.text("aw.:/@-'’n1,_()", min_size=1))
def test_the_words_spell_the_token(token):
    assert "".join(split_words(token)) == token


@pytest.mark.parametrize(
    "unit", ["a", "a.", "a-", "1,", "a'", "a@", "a://!", "www._(a)", "+-", "<a"]
)
@pytest.mark.parametrize("ending", ["a", "!"])
def test_a_token_far_past_the_limit_does_not_hang(unit, ending):
    token = unit * (5 * MAX_TOKEN_CHARACTERS // len(unit)) + ending
    assert "".join(split_words(token)) == token


def test_plain_form_has_one_style_of_quotes():
    assert {plain_form(f"{a}it’s{b}") for a, b in [("``", "''"), "“”", '""']} == {'"it\'s"'}
