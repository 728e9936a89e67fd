import re
import subprocess
import sys
from dataclasses import replace

import pytest
from hypothesis import given

from tests.exports.samples import mill, relations, star
from tests.strategies import documents
from umrparse.document import Document, Sentence, Token
from umrparse.errors import InputError
from umrparse.exports.index import DocumentIndex
from umrparse.graph import Node
from umrparse.limits import MAX_DRAWN_NODES
from umrparse.viewer.differences import find_differences
from umrparse.viewer.page import render_page
from umrparse.viewer.sources import find_sources


@given(documents())
def test_every_node_is_defined_once_in_penman(document):
    defined = re.findall(r'<b data-v="(\w+)">\1 / ', render_page(document, gold=document))
    assert sorted(defined) == sorted(v for s in document.sentences for v in s.graph.nodes)


def test_documents_without_sentences_or_graphs():
    assert "The document has no sentences" in render_page(Document([]))
    assert "⚠ No graph" in render_page(Document([Sentence([Token("Hm")]), Sentence([])]))


def test_a_graph_too_large_to_draw_is_still_shown():
    page = render_page(Document([Sentence([], star(MAX_DRAWN_NODES + 1))]))
    assert "too large to draw" in page
    assert f"s1x{MAX_DRAWN_NODES} / thing" in page


def test_coreferent_conceivers_are_one_source():
    document = mill()
    document.sentences[1].modal = relations("author full-affirmative s2p, s2p full-negative s2s")
    author, vera = find_sources(DocumentIndex(document))
    assert author.claims == {"full-affirmative": ["s1s"], "neutral-affirmative": ["s3r"]}
    assert vera.claims == {"full-affirmative": ["s1f"], "full-negative": ["s2s"]}
    assert vera.vouched_by == relations("author full-affirmative s1p")


def test_variable_names_make_no_difference():
    gold = mill()
    last = gold.sentences[2]
    last.graph = last.graph.renamed({v: v.replace("s3f", "s3z") for v in last.graph.nodes})
    assert [found.count for found in find_differences(mill(), gold)] == [0, 0, 0]


def test_a_wrong_role_and_a_wrong_strength():
    document = mill()
    last = document.sentences[2]
    last.graph.edges = [
        replace(e, role="ARG2") if e.target == "s3m" else e for e in last.graph.edges
    ]
    last.modal = relations("author full-affirmative s3r")
    found = find_differences(document, mill())[2]
    assert [difference.text for difference in found.missing] == [
        "s3r/repair-01 :ARG1 s3m/mill",
        "author :neutral-affirmative s3r/repair-01",
    ]
    assert found.extra[0].text == "s3r/repair-01 :ARG2 s3m/mill"
    assert found.nodes == {"s3m"}


def test_a_wrong_concept_marks_only_its_node():
    document = mill()
    document.sentences[0].graph.nodes["s1s2"] = Node("gale")
    assert find_differences(document, mill())[0].nodes == {"s1s2"}


def test_a_gold_of_other_sentences_is_refused():
    with pytest.raises(InputError, match="sentence 3"):
        render_page(mill(), Document(mill().sentences[:2]))


def test_no_neural_code_is_imported():
    code = (
        "import sys, umrparse.viewer.server, umrparse.cli.serve; sys.exit('torch' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
