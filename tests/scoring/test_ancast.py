"""Agreement with the `ancast` package, and what holds of the corrected mode."""

from dataclasses import replace

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from eval.perturbation import perturbed
from eval.reference_scorers import for_ancast
from tests.scoring.building import assert_agrees_with_ancast, write_pair
from tests.strategies import documents, graphs
from umrparse.document import Document, Sentence
from umrparse.errors import InputError
from umrparse.formats.umr_reader import read_umr
from umrparse.formats.umr_writer import write_umr
from umrparse.graph import Graph, Node
from umrparse.scoring.ancast import MAX_MATCHED_NODES, compare, score
from umrparse.scoring.modes import Mode
from umrparse.scoring.pairing import DocumentPair
from umrparse.scoring.protocol import with_neutral_names
from umrparse.variables import name_variables

NUMBERS = range(1, 6)


def released(corpora, number):
    return (corpora / "umr" / "v1.0-english" / f"english_umr-000{number}.umr").read_text("utf-8")


def check_agreement(folders, predicted, gold):
    assume(any(sentence.graph.edges for sentence in gold.sentences))
    texts = write_umr(predicted), write_umr(gold)
    assert_agrees_with_ancast(write_pair(folders.getbasetemp(), *texts))


@pytest.mark.parametrize("number", NUMBERS)
@pytest.mark.parametrize("rate", [0.1, 0.3, 0.6])
def test_agrees_with_ancast_on_perturbed_corpus(corpora, tmp_path, number, rate):
    text = released(corpora, number)
    predicted = write_umr(perturbed(read_umr(text).document, number, rate))
    scores = assert_agrees_with_ancast(write_pair(tmp_path, predicted, for_ancast(text)))
    assert 0 < scores["comprehensive"] < 100


@given(gold=documents(max_sentences=6), seed=st.integers(0, 999))
def test_agrees_with_ancast_on_perturbed_generated_documents(tmp_path_factory, gold, seed):
    check_agreement(tmp_path_factory, perturbed(gold, seed, 0.3), gold)


@given(gold=documents(), data=st.data())
def test_agrees_with_ancast_on_unrelated_graphs(tmp_path_factory, gold, data):
    sentences = [
        replace(sentence, graph=name_variables(data.draw(graphs(10)), number))
        for number, sentence in enumerate(gold.sentences, 1)
    ]
    check_agreement(tmp_path_factory, Document(sentences), gold)


@pytest.mark.parametrize("number", NUMBERS)
def test_renamed_corpus_is_perfect_in_corrected_mode(corpora, number):
    gold = read_umr(released(corpora, number)).document
    for credit in score(with_neutral_names(gold), gold).values():
        assert credit.empty or credit.f1 == 1


@given(documents())
def test_renamed_copy_is_perfect_in_corrected_mode(gold):
    for credit in score(with_neutral_names(gold), gold).values():
        assert credit.empty or credit.f1 == 1


@given(documents(), st.integers(0, 999))
def test_corrected_mode_ignores_names_and_the_order_of_triples(gold, seed):
    predicted = perturbed(gold, seed)
    changed = with_neutral_names(predicted)
    for sentence in changed.sentences:
        sentence.temporal.reverse()
        sentence.coref.reverse()
    expected = {name: credit.f1 for name, credit in score(predicted, gold).items()}
    assert {name: c.f1 for name, c in score(changed, gold).items()} == pytest.approx(expected)


@given(st.lists(documents(), min_size=2, max_size=3), st.sampled_from(Mode))
def test_documents_score_the_same_together_and_alone(golds, mode):
    pairs = [DocumentPair("d", perturbed(gold, 1), gold) for gold in golds]
    together = [comparison.credits for comparison in compare(pairs, mode)]
    assert together == [score(pair.predicted, pair.gold, mode) for pair in pairs]


def test_refuses_a_graph_too_large_to_match():
    nodes = {f"v{index}": Node("thing") for index in range(MAX_MATCHED_NODES + 1)}
    document = Document([Sentence([], Graph("v0", nodes))], id="big")
    with pytest.raises(InputError, match="big, sentence 1: AnCast takes graphs of at most"):
        score(document, document)
