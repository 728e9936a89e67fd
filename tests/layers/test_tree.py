from hypothesis import given
from hypothesis import strategies as st

from tests.layers.samples import analysed
from umrparse import Token
from umrparse.layers.tree import Tree


def phrase(text, head, predicate):
    sentence = analysed(text)
    first, last = Tree(sentence.tokens).span(head, predicate)
    return " ".join(sentence.words[first : last + 1])


def test_a_copulas_complement_leaves_out_the_rest_of_the_clause():
    text = "Ada/PROPN/3/nsubj is/AUX/3/cop a/DET/3/det poet/NOUN/-/root ./PUNCT/3/punct"
    assert (phrase(text, 3, 1), phrase(text, 0, 1)) == ("a poet", "Ada")


def test_a_noun_leaves_out_the_relative_clause_that_it_is_an_argument_of():
    text = "the/DET/1/det dog/NOUN/-/root that/PRON/3/nsubj barked/VERB/1/acl:relcl"
    assert phrase(text, 1, 3) == "the dog"


@given(st.lists(st.none() | st.integers(0, 5), min_size=6, max_size=6), st.permutations(range(6)))
def test_a_span_holds_its_head_and_not_its_predicate_even_if_heads_form_a_cycle(heads, order):
    first, last = Tree([Token("w", head=head) for head in heads]).span(*order[:2])
    assert first <= order[0] <= last
    assert not first <= order[1] <= last


def test_a_name_stays_whole_and_brackets_stay_paired():
    text = (
        "met/VERB/-/root Tom/X/0/obj Hill/X/0/obl (/X/1/punct 40/X/1/appos )/X/1/punct ,/X/1/punct"
    )
    assert Tree(analysed(text).tokens).span(1, 0, also=(1, 2)) == (1, 5)
