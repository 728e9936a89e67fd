import pytest
from hypothesis import given
from hypothesis import strategies as st

from umrparse.amr.numbers import number_values


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("1,500 people", "1500"),
        ("1.5 million", "1500000"),
        ("two hundred and five", "205"),
        ("twenty - one", "21"),
        ("three thousand four hundred", "3400"),
        ("two and three", "2"),
        ("5.3m", "5300000"),
        ("-3.5", "-3.5"),
        ("21st", "21"),
        ("third", "3"),
        ("feb.", "2"),
        ("thousands of", "1000"),
    ],
)
def test_the_first_reading_is_the_whole_numeral(text, value):
    assert number_values(text.split(), 0)[0] == value


def test_a_date_gives_its_three_parts():
    assert number_values(["2024-03-09"], 0) == ["2024", "3", "9"]


@given(st.integers(0, 10**15))
def test_an_integer_keeps_every_digit(number):
    assert number_values([f"{number:,}"], 0) == number_values([str(number)], 0) == [str(number)]


@given(st.lists(st.text("0123456789.,-+kmabn٣²", min_size=1), min_size=1, max_size=4))
def test_any_words_give_only_numbers(words):
    assert all(float(value) == float(value) for value in number_values(words, 0))
