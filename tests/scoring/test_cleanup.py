from hypothesis import given

from tests.scoring.building import block
from tests.strategies import documents
from umrparse.formats.umr_reader import read_umr
from umrparse.scoring.cleanup import cleaned


def test_labels_are_updated_and_modality_leaves_the_graph():
    old = block(
        1,
        "(s1h / hope-01 :modstr partial-affirmative :aspect partial-affirmative"
        " :ARG0 (s1p / person :refer-number 3rd :refer-person plural)"
        " :ARG1 (s1w / win-01 :modal-predicate s1h))",
        temporal=["s1h :contains s1w"],
        modal=["author :AFF s1p", "s1p :UNSP s1w", "s1p :NEGfull-negative s1h"],
        coref=["s1h :subset s1w"],
    )
    new = block(
        1,
        "(s1h / hope-01 :aspect activity"
        " :ARG0 (s1p / person :refer-person 3rd :refer-number plural) :ARG1 (s1w / win-01))",
        temporal=["s1h :contained s1w"],
        modal=[
            *("author :full-affirmative s1p", "s1p :unspecified s1w", "s1p :full-negative s1h"),
            *("author :partial-affirmative s1h", "s1h :full-affirmative s1w"),
        ],
        coref=["s1h :subset-of s1w"],
    )
    original = read_umr(old).document
    assert cleaned(original) == read_umr(new).document
    assert original == read_umr(old).document


@given(documents())
def test_cleaning_twice_changes_nothing_more(document):
    assert cleaned(cleaned(document)) == cleaned(document)
