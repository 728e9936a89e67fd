"""The layers through the pipeline, with the shipped models."""

import subprocess
import sys
from dataclasses import replace

import pytest

from umrparse import InputError, Pipeline
from umrparse.formats.inputs import read_input
from umrparse.formats.json_format import read_json, write_json
from umrparse.formats.umr_writer import write_umr
from umrparse.viewer.page import render_page

TEXT = "Maria Lopez was born in Madrid. She gave the book to her brother."


@pytest.fixture(scope="module")
def document(layered):
    return layered(TEXT)


def sense_of(sentence, word):
    return next(s for s in sentence.senses if sentence.words.index(word) in s.tokens)


def test_the_context_decides_the_sense(layered):
    money, river = layered(
        "The bank raised its interest rates. We fished from the muddy bank of the river."
    ).sentences
    assert sense_of(money, "bank").key == "bank%1:14:00::"
    assert sense_of(river, "bank").key == "bank%1:17:01::"
    assert river.graph.nodes[sense_of(river, "bank").variable].concept == "bank"
    assert sense_of(money, "rates").key.startswith("interest_rate%")
    assert sense_of(money, "interest") is sense_of(money, "rates")


def test_roles_have_spans_names_classes_and_nodes(document):
    sentence = document.sentences[1]
    (give,) = (predicate for predicate in sentence.predicates if predicate.roleset == "give.01")
    spans = {a.role: " ".join(sentence.words[a.first : a.last + 1]) for a in give.arguments}
    assert spans == {"ARG0": "She", "ARG1": "the book", "ARG2": "to her brother"}
    assert give.arguments[0].name == "giver"
    assert any(name.startswith("give-13.1") for name in give.verbnet)
    assert give.arguments[1].variable == sentence.graph.child(give.variable, "ARG1")


def test_relations(document):
    (fact,) = document.sentences[0].facts
    assert (fact.subject.name, fact.property, fact.object.name) == ("Maria Lopez", "P19", "Madrid")


def test_the_umr_is_the_same_without_the_layers(document, pipeline):
    plain = pipeline(TEXT)
    assert write_umr(plain) == write_umr(document)
    assert not any(s.senses or s.predicates or s.facts for s in plain.sentences)


def test_json_keeps_the_layers(document):
    assert read_json(write_json(document)) == document


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"token":3', '"token":30', "outside the sentence"),
        ('"variable":"s2g"', '"variable":"s2x"', "'s2x' is no node"),
        ('"named":"s1p"', '"named":1', "named"),
    ],
)
def test_json_with_a_broken_layer_is_refused(document, old, new, message):
    with pytest.raises(InputError, match=message):
        read_json(write_json(document).replace(old, new))


def test_results_index_the_users_tokens(layered):
    (sentence,) = layered(read_input("I don't think they'll sell the house.", "tokens")).sentences
    assert sentence.words[-1] == "house."
    assert sense_of(sentence, "house.").key.startswith("house%")
    (sell,) = (predicate for predicate in sentence.predicates if predicate.roleset == "sell.01")
    heads = {argument.role: sentence.words[argument.head] for argument in sell.arguments}
    assert (sentence.words[sell.token], heads["ARG0"], heads["ARG1"]) == (
        "sell",
        "they'll",
        "house.",
    )


def test_a_corrected_layer_is_kept_and_a_missing_one_added(layered, document):
    first, second = document.sentences
    edited = replace(second, senses=second.senses[:1], predicates=())
    again = layered(replace(document, sentences=[first, edited])).sentences[1]
    assert again.senses == second.senses[:1]
    assert "give.01" in [predicate.roleset for predicate in again.predicates]


def test_text_without_content_words(layered):
    (sentence,) = layered("?!").sentences
    assert sentence.senses == sentence.predicates == sentence.facts == ()


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"layers": ["sense"]}, "'sense': layers are a list"),
        ({"layers": "senses"}, "'senses': layers are a list"),
        ({"layers": ["senses"], "verbatlas": "folder"}, "VerbAtlas is read only by"),
    ],
)
def test_bad_settings(settings, message):
    with pytest.raises(InputError, match=message):
        Pipeline(**settings)


def test_switched_off_the_layers_are_not_imported():
    code = "import sys, umrparse.pipeline; print(*(m for m in sys.modules if '.layers.' in m))"
    output = subprocess.check_output([sys.executable, "-c", code], text=True)
    assert [name for name in output.split() if "umrparse" in name] == ["umrparse.layers.results"]


def test_the_page_shows_the_layers_as_text(document):
    first, second = document.sentences
    hostile = replace(first.facts[0], label="<script>alert(1)</script>")
    page = render_page(replace(document, sentences=[replace(first, facts=(hostile,)), second]))
    assert "&lt;script&gt;alert(1)&lt;/script&gt; (P19)" in page
    assert "<code>give.01</code>" in page
    assert f"<code>{second.senses[0].synset}</code>" in page
