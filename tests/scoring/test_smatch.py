import gzip
from itertools import permutations

import pytest
from hypothesis import given

from eval.perturbation import perturbed
from eval.reference_scorers import package_smatch
from tests.strategies import graphs
from umrparse.document import Document
from umrparse.formats.amr import read_amr
from umrparse.formats.penman_text import decode_graph
from umrparse.graph import Graph
from umrparse.scoring.counts import Counts
from umrparse.scoring.smatch import QUICK, THOROUGH, best_match, smatch_counts


def triples(graph, names):
    edges = ((names[e.source], e.role, names[e.target]) for e in graph.edges)
    return {
        *((names[variable], node.concept) for variable, node in graph.nodes.items()),
        *((names[a.source], a.role, a.value) for a in graph.attributes),
        *edges,
        (names[graph.root],),
    }


def matched(predicted, gold, mapping):
    ours = triples(predicted, {v: mapping.get(v) for v in predicted.nodes})
    return len(ours & triples(gold, {v: v for v in gold.nodes}))


@pytest.mark.parametrize(
    ("predicted", "gold"),
    [
        ("(a / cat :ARG0-of (b / run-02))", "(r / run-02 :ARG0 (c / cat))"),
        ("(a / cat :mod (b / big))", "(b / big :domain (c / cat))"),
        ('(n / Name :op1 "Ada" :op2 3)', '(n / name :op1 "ADA" :op2 "3")'),
        ("(a / ring :consist-of (b / gold))", "(g / gold :consist (r / ring))"),
        ("(a / see-01 :ARG0 (b / boy) :ARG1 b)", "(s / hear-01 :ARG0 (g / girl) :ARG1 (b / boy))"),
    ],
)
def test_counts_triples_as_the_package_does(predicted, gold):
    pair = decode_graph(predicted), decode_graph(gold)
    assert smatch_counts(*pair) == package_smatch([pair])


def test_agrees_with_the_package_on_little_prince(corpora):
    text = gzip.decompress((corpora / "amr/little-prince/test.amr.gz").read_bytes()).decode()
    sentences = read_amr(text)
    pairs = [
        (perturbed(Document([s]), n).sentences[0].graph, s.graph) for n, s in enumerate(sentences)
    ]
    ours = sum((smatch_counts(*pair) for pair in pairs), Counts())
    assert 100 * ours.f1 == pytest.approx(100 * package_smatch(pairs).f1, abs=0.3)


@given(graphs(4), graphs(4))
def test_is_within_one_triple_of_the_best_mapping(predicted, gold):
    targets = permutations([*gold.nodes, None, None, None], len(predicted.nodes))
    mappings = (dict(zip(predicted.nodes, target, strict=True)) for target in set(targets))
    best = max(matched(predicted, gold, mapping) for mapping in mappings)
    assert best - 1 <= smatch_counts(predicted, gold).matched <= best


@pytest.mark.parametrize("restarts", [QUICK, THOROUGH])
@given(graphs(10), graphs(10))
def test_mapping_is_one_to_one_and_gives_the_count(restarts, predicted, gold):
    mapping, counts = best_match(predicted, gold, restarts)
    assert len(set(mapping.values())) == len(mapping)
    assert counts.matched == matched(predicted, gold, mapping)
    assert best_match(predicted, gold, restarts) == (mapping, counts)


def test_quick_setting_follows_the_alignments():
    predicted = decode_graph("(a / and :op1 (b / cat~e.0) :op1 (c / cat~e.2))")
    gold = decode_graph("(x / and :op1 (y / cat~e.2) :op1 (z / cat~e.0))")
    assert best_match(predicted, gold, QUICK).mapping == {"a": "x", "b": "z", "c": "y"}


@given(graphs(10))
def test_renamed_and_reordered_copy_is_perfect(graph):
    copy = Graph(graph.root, dict(reversed(graph.nodes.items())), graph.edges, graph.attributes)
    assert smatch_counts(copy.renamed({v: f"x{v}" for v in copy.nodes}), graph).f1 == 1


def test_missing_graph_matches_nothing():
    assert smatch_counts(None, decode_graph("(c / cat :quant 2)")) == Counts(0, 0, 3)
