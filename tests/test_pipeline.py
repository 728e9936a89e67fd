import copy
import datetime

import pytest

from training.paths import ROOT
from umrparse import Document, InputError, Pipeline, Relation, Sentence, Token
from umrparse.document import AUTHOR, DOCUMENT_TIME, LAYERS, NULL_CONCEIVER
from umrparse.formats.inputs import read_input
from umrparse.formats.json_format import read_json, write_json
from umrparse.formats.penman_text import decode_graph
from umrparse.formats.umr_reader import read_umr
from umrparse.formats.umr_writer import write_umr
from umrparse.validation import validate

STORY = (ROOT / "examples" / "doc.txt").read_text(encoding="utf-8")


@pytest.fixture(scope="module")
def story(pipeline):
    return pipeline(STORY)


def variable_of(sentence, concept):
    return next(v for v, node in sentence.graph.nodes.items() if node.concept.startswith(concept))


def events(sentence):
    return {a.source for a in sentence.graph.attributes if a.role == "aspect"}


def test_the_example_gives_a_valid_document_with_every_layer(story):
    assert len(story.sentences) == 8
    assert [problem for problem in validate(write_umr(story)) if problem.severity == "error"] == []
    assert all(any(sentence.layer(layer) for sentence in story.sentences) for layer in LAYERS)
    assert all(0 < sentence.confidence <= 1 for sentence in story.sentences)
    assert read_json(write_json(story)) == story


def test_a_graph_says_who_did_what(story):
    sentence = story.sentences[1]
    graph, carry = sentence.graph, variable_of(sentence, "carry-01")
    assert graph.nodes[graph.child(carry, "ARG0")].concept == "ship"
    assert graph.value(graph.child(carry, "ARG1"), "quant") == "40"
    assert sentence.words[graph.nodes[carry].tokens[0]] == "carrying"


def test_reported_and_hedged_events_have_their_source_and_strength(story):
    told, stay = story.sentences[2], story.sentences[4]
    captain = told.graph.child(variable_of(told, "tell-01"), "ARG0")
    assert Relation(captain, "full-negative", variable_of(told, "see-01")) in told.modal
    assert Relation(AUTHOR, "neutral-affirmative", variable_of(stay, "stay-01")) in stay.modal


def test_every_event_has_a_time_and_a_path_to_the_author(story):
    source = {r.second: r.first for sentence in story.sentences for r in sentence.modal}
    for sentence in story.sentences:
        assert events(sentence) <= {end for r in sentence.temporal for end in (r.first, r.second)}
        for end in events(sentence):
            for _ in source:
                end = end if end in (AUTHOR, NULL_CONCEIVER) else source[end]
            assert end in (AUTHOR, NULL_CONCEIVER)


def test_a_parse_does_not_depend_on_earlier_ones(pipeline, story):
    pipeline("Something else entirely happened in Oslo. Nobody saw it.")
    assert pipeline(STORY) == story


def test_given_tokens_are_kept_exactly(pipeline):
    line = "Alana won't sell her 20-year-old car."
    [sentence] = pipeline(read_input(line, "tokens")).sentences
    assert sentence.words == line.split()
    assert sentence.graph.nodes[variable_of(sentence, "car")].tokens == (5,)
    assert sentence.graph.value(variable_of(sentence, "sell-01"), "polarity") == "-"


def test_only_the_missing_layers_of_a_corrected_file_are_filled(pipeline, story):
    given = read_umr(write_umr(story)).document
    for sentence in given.sentences:
        sentence.temporal = []
    given.sentences[0].modal = [Relation(AUTHOR, "neutral-negative", given.sentences[0].graph.root)]
    before = copy.deepcopy(given)
    result = pipeline(given)
    assert given == before
    for ours, theirs in zip(result.sentences, given.sentences, strict=True):
        assert (ours.words, ours.graph, ours.modal, ours.coref) == (
            theirs.words,
            theirs.graph,
            theirs.modal,
            theirs.coref,
        )
        assert ours.temporal


def test_a_sentence_put_before_corrected_ones_gets_names_of_its_own(pipeline):
    [given] = pipeline("The cat left.").sentences
    new, old = pipeline(Document([Sentence(given.tokens), given])).sentences
    assert old.graph == given.graph
    assert new.modal
    assert set(new.graph.nodes).isdisjoint(old.graph.nodes)


@pytest.mark.parametrize("aspect", ["", ":aspect performance"])
def test_a_graph_without_alignments_gets_its_triples(pipeline, aspect):
    graph = decode_graph(f"(s1l / leave-11 :ARG0 (s1c / cat) {aspect})")
    given = Document([Sentence([Token(word) for word in ("The", "cat", "left", ".")], graph)])
    [sentence] = pipeline(given).sentences
    assert sentence.graph == graph
    assert Relation(DOCUMENT_TIME, "before", "s1l") in sentence.temporal
    assert Relation(AUTHOR, "full-affirmative", "s1l") in sentence.modal


@pytest.mark.parametrize(("year", "label"), [(2020, "after"), (2040, "before")])
def test_the_date_places_dated_events(pipeline, year, label):
    [sentence] = pipeline("The bridge opens in 2030.", date=datetime.date(year, 1, 1)).sentences
    assert Relation(DOCUMENT_TIME, label, variable_of(sentence, "open-01")) in sentence.temporal


def test_a_chain_crosses_a_long_document_and_progress_is_reported(pipeline):
    text = "\n".join(
        ["Ingrid Solheim arrived.", *["Rain fell on the roof."] * 140, "Ingrid Solheim left."]
    )
    seen = []
    sentences = pipeline(
        read_input(text, "lines"), progress=lambda *counts: seen.append(counts)
    ).sentences
    first, last = (variable_of(sentences[index], "person") for index in (0, -1))
    assert Relation(first, "same-entity", last) in sentences[-1].coref
    assert len(seen) > 1
    assert seen[-1] == (142, 142)


def test_empty_text_is_refused(pipeline):
    with pytest.raises(InputError, match="no text"):
        pipeline(" \n")


def test_outside_parsers_join_the_ensemble(tmp_path):
    path = tmp_path / "other.amr"
    path.write_text("# ::snt The cat sleeps.\n(s / sleep-01 :ARG0 (c / cat))\n")
    [sentence] = Pipeline(amr=[str(path)], fast=True).trace("The cat sleeps.").sentences
    assert len(sentence.candidates) == 2
    assert sentence.chosen == str(path)
    assert sentence.candidates[str(path)].nodes["c"].tokens == (1,)
