"""Each habit of `ancast` that compatible mode copies, checked against the package itself."""

import pytest

from tests.scoring.building import assert_agrees_with_ancast, block, our_scores, write_pair
from umrparse.scoring.modes import Mode

THREE = "(s1a / and :op1 (s1b / bake-01) :op2 (s1c / cool-01) :op3 (s1d / dine-01))"


@pytest.fixture
def both(tmp_path):
    """One column's compatible score, which must be `ancast`'s, and its corrected score."""

    def scores(column, predicted, gold):
        paths = write_pair(tmp_path, predicted, gold)
        compatible = assert_agrees_with_ancast(paths)[column]
        return compatible, our_scores(paths, Mode.CORRECTED)[column]

    return scores


@pytest.fixture
def layer(both):
    def scores(name, predicted, gold):
        return both(name, block(1, THREE, **{name: predicted}), block(1, THREE, **{name: gold}))

    return scores


@pytest.fixture
def graphs(both):
    return lambda predicted, gold: both("sentence", block(1, predicted), block(1, gold))


def cat_then_pronoun(cat, dog, antecedent):
    first = block(1, f"(s1s / see-01 :ARG0 ({cat} / cat) :ARG1 ({dog} / dog))", "cat see dog")
    second = "(s2r / run-02 :ARG0 (s2t / thing))"
    return first + block(2, second, coref=[f"{antecedent} :same-entity s2t"])


def test_variable_first_met_in_a_later_sentence_goes_by_spelling(both):
    gold = cat_then_pronoun("s1c", "s1d", "s1c")
    assert both("coref", cat_then_pronoun("s1x", "s1y", "s1x"), gold) == (0, 100)


def test_link_to_the_wrong_node_earns_credit_by_spelling(both):
    gold = cat_then_pronoun("s1c", "s1d", "s1c")
    assert both("coref", cat_then_pronoun("s1d", "s1c", "s1c"), gold) == (100, 0)


def test_layer_empty_on_both_sides_scores_zero(both):
    assert both("coref", block(1, THREE), block(1, THREE)) == (0, None)


def test_temporal_contains_is_dropped(layer):
    assert layer("temporal", ["s1c :contains s1b"], ["s1b :contained s1c"]) == (0, 100)


def test_coreference_subset_is_dropped(layer):
    assert layer("coref", ["s1c :subset s1b"], ["s1b :subset-of s1c"]) == (0, 100)


def test_containment_is_read_backwards(layer):
    # The cooling lies within the baking, so it too precedes the dinner.
    gold = ["s1b :contained s1c", "s1b :after s1d"]
    assert layer("temporal", [*gold, "s1c :after s1d"], gold) == (80, 100)


def test_same_event_is_walked_one_way(layer):
    star = ["s1b :same-event s1c", "s1b :same-event s1d"]
    assert layer("coref", star, ["s1b :same-event s1c", "s1c :same-event s1d"]) == (80, 100)


def test_later_label_overwrites_an_earlier_one_for_the_same_ends(layer):
    right = "author :full-affirmative s1b"
    scores = layer("modal", ["author :full-negative s1b", right], [right])
    assert scores == (100, pytest.approx(66.67, abs=0.01))


def test_walk_goes_on_from_a_node_only_as_it_first_finds_it(layer):
    # From s1b, s1d is first found by :overlap, which leads nowhere, so "s1b precedes s1a" is lost.
    gold = ["s1b :after s1c", "s1b :overlap s1d", "s1c :after s1d", "s1d :after s1a"]
    assert layer("temporal", ["s1b :after s1a"], gold) == (0, 25)


def test_root_modal_author_counts_once(layer):
    gold = ["root :modal author", "author :full-affirmative s1b", "author :full-affirmative s1c"]
    assert layer("modal", ["root :modal author"] * 3, gold) == (50, 50)


def test_dct_is_not_the_document_creation_time(layer):
    assert layer("temporal", ["DCT :before s1b"], ["document-creation-time :before s1b"]) == (0, 0)


@pytest.mark.parametrize(
    ("sound", "faulty"), [("((", "( ("), ("s1b)\n", "s1b) oops\n"), ("s1b)\n", "s1b\n")]
)
def test_group_with_a_fault_goes_unread(both, sound, faulty):
    modal = ["author :full-affirmative s1b", "author :full-affirmative s1c"]
    predicted = block(1, THREE, modal=modal)
    assert both("modal", predicted, predicted.replace(sound, faulty)) == (0, 100)


def test_edge_to_an_undefined_variable_is_ignored(graphs):
    scores = graphs("(s1g / go-02 :polarity - :ARG0 s1z)", "(s1g / go-02 :polarity -)")
    assert scores == (100, pytest.approx(66.67, abs=0.01))


def test_lemma_ends_at_the_first_sense_number(graphs):
    assert graphs("(s1g / Go-02-away :polarity -)", "(s1g / go-02 :polarity -)") == (100, 100)


def test_another_sense_costs_a_tenth(graphs):
    assert graphs("(s1g / go-01 :polarity -)", "(s1g / go-02 :polarity -)") == (95, 95)


def test_part_of_a_lemma_earns_its_share_of_the_letters(graphs):
    assert graphs("(s1c / car :quant 2)", "(s1c / carpet :quant 2)") == (75, 75)


def test_unrelated_nodes_are_paired(graphs):
    assert graphs("(s1c / cat :quant 2)", "(s1d / dog :quant 2)") == (50, 50)


def test_mod_is_not_the_inverse_of_domain(graphs):
    assert graphs("(s1c / cat :mod (s1b / big))", "(s1b / big :domain (s1c / cat))") == (0, 0)


def test_consist_of_is_an_inverse(graphs):
    predicted, gold = "(s1r / ring :consist-of (s1g / gold))", "(s1g / gold :consist (s1r / ring))"
    assert graphs(predicted, gold) == (100, 100)


def test_one_node_graph_counts_for_nothing(both):
    predicted, gold = (block(1, THREE) + block(2, f"(s2w / {word})") for word in ("yes", "no"))
    assert both("sentence", predicted, gold) == (100, 100)


def test_modal_strength_in_a_graph_is_a_sentence_triple(both):
    predicted = block(1, "(s1g / go-02 :modal-strength full-affirmative :aspect state)")
    gold = block(1, "(s1g / go-02 :aspect state)", modal=["author :full-affirmative s1g"])
    assert both("modal", predicted, gold) == (0, 0)


def test_tie_won_by_the_root_gives_no_anchor(graphs):
    gold = "(s1a / dog :ARG0 (s1b / dog :ARG1 (s1c / cat)))"
    assert graphs("(s1a / dog :ARG1 (s1b / dog))", gold) == (0, pytest.approx(33.33, abs=0.01))


def test_lemma_is_an_anchor_if_it_occurs_anywhere_in_the_heading(both):
    # "word" is not in the sentence, but is part of "Words:".
    predicted = block(1, "(s1a / cat :ARG0 (s1b / dog) :ARG1 (s1c / word))", "Hm")
    gold = block(1, "(s1a / dog :ARG1 (s1b / word))", "Hm")
    assert both("sentence", predicted, gold) == (pytest.approx(33.33, abs=0.01), 0)
