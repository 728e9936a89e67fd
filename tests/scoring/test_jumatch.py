from hypothesis import given

from tests.scoring.building import block
from tests.strategies import documents
from umrparse.formats.umr_reader import read_umr
from umrparse.scoring.counts import Counts
from umrparse.scoring.jumatch import jumatch_counts
from umrparse.scoring.pairing import DocumentPair
from umrparse.scoring.protocol import with_neutral_names

RUN = "(s1r / run-02 :ARG0 (s1c / cat))"
ALIGNED = "s1r: 2-2\ns1c: 1-1\n"


def counts(predicted, gold):
    return jumatch_counts(DocumentPair("d", read_umr(predicted).document, read_umr(gold).document))


@given(documents())
def test_renamed_copy_is_perfect(gold):
    assert jumatch_counts(DocumentPair("d", with_neutral_names(gold), gold)).f1 == 1


def test_aligned_node_never_pairs_with_an_unaligned_one():
    assert counts(block(1, RUN), block(1, RUN, alignment=ALIGNED)) == Counts(0, 3, 3)


def test_nodes_pair_by_token_and_earn_no_partial_credit():
    predicted = block(1, RUN.replace("run-02", "run-01"), alignment=ALIGNED)
    assert counts(predicted, block(1, RUN, alignment=ALIGNED)) == Counts(2, 3, 3)


def test_inverse_role_is_not_normalised():
    assert counts(block(1, "(s1c / cat :ARG0-of (s1r / run-02))"), block(1, RUN)) == Counts(2, 3, 3)


def test_unaligned_names_pair_only_if_their_words_agree():
    predicted, gold = (block(1, f'(s1n / name :op1 "{name}")') for name in ("Ada", "Bo"))
    assert counts(predicted, gold) == Counts(0, 2, 2)


def test_contested_token_goes_to_the_same_concept():
    predicted = block(1, "(s1r / run-02)", alignment="s1r: 1-1\n")
    gold = block(1, "(s1p / person :ARG0-of (s1x / run-02))", alignment="s1p: 1-1\ns1x: 1-1\n")
    assert counts(predicted, gold) == Counts(1, 1, 3)


def test_document_triples_are_literal_and_count_in_each_sentence():
    def document(overlap):
        modal = ["root :modal author"]
        return block(1, RUN, temporal=[overlap], modal=modal) + block(2, "(s2o / oh)", modal=modal)

    assert counts(document("s1r :overlap s1c"), document("s1c :overlap s1r")) == Counts(6, 7, 7)
