import pytest

from umrparse.amr.candidates import CandidateFinder
from umrparse.amr.lexicon import shipped_lexicon
from umrparse.amr.names import name_parts
from umrparse.document import Token


def labels(text):
    words = [Token(word, lemma=word) for word in text.split()]
    return CandidateFinder(shipped_lexicon()).find(words)[0]


@pytest.mark.parametrize(
    ("text", "label"),
    [
        ("ferry", "ferry"),
        ("destruction", "destroy-01"),
        ("teacher", "teach-01"),
        ("happily", "happy-01"),
        ("unhappy", "happy-01"),
        ("give it up", "give-up-07"),
        ("twelve", "=12"),
        ("24/7", '="24/7"'),
    ],
)
def test_a_word_offers_its_labels(text, label):
    assert label in labels(text)


def test_a_phrasal_frame_needs_its_particle():
    assert "give-up-07" not in labels("give it back")


def test_punctuation_offers_nothing():
    assert labels('"') == labels("***") == {}


@pytest.mark.parametrize(
    ("words", "parts"),
    [
        ("Ana Bailey - Ruiz", ("Ana", "Bailey-Ruiz")),
        ("People 's Party", ("People's", "Party")),
        ('Jo " Ace " Lee', ("Jo", "Ace", "Lee")),
        ("Spanish", ("Spain",)),
    ],
)
def test_name_parts(words, parts):
    assert name_parts(words.split(), shipped_lexicon()) == parts
