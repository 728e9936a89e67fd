import datetime
import unicodedata

import pytest
from hypothesis import given, settings

from tests.formats.samples import SAMPLE, damaged, edited
from training.paths import archive_texts
from umrparse import Attribute, Edge, InputError, Node, Relation
from umrparse.formats.umr_reader import read_umr
from umrparse.formats.umr_writer import write_umr
from umrparse.limits import MAX_DOCUMENT_SENTENCES, MAX_SENTENCE_TOKENS

CLEAN = read_umr(SAMPLE).document


def test_reads_every_part_and_its_line():
    reading = read_umr(SAMPLE)
    first, second = reading.document.sentences
    assert reading.repairs == []
    assert (CLEAN.id, CLEAN.date, second.confidence) == ("trains", datetime.date(2024, 5, 1), 0.75)
    assert first.words == ["Mira", "walked", "to", "Lyon", "."]
    assert first.graph.nodes["s1c"] == Node("city", (3,))
    assert first.graph.edges[:2] == [Edge("s1w", "ARG0", "s1p"), Edge("s1p", "name", "s1n")]
    assert first.graph.attributes[0] == Attribute("s1n", "op1", "Mira", quoted=True)
    assert second.coref == [Relation("s1p", "same-entity", "s2p")]
    assert [(lines.start, lines.end) for lines in reading.lines] == [(1, 28), (29, 53)]
    assert reading.lines[0].graph.nodes["s1c"] == 11
    assert reading.lines[1].relations == {"temporal": [47], "modal": [48, 49], "coref": [50]}


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff" + SAMPLE.replace("\n", "\r\n"),
        SAMPLE.replace("\n", "\r"),
        SAMPLE.replace("\n", " \n\n"),
        SAMPLE.replace("\n\n\n", "\n").replace("\n\n", "\n").strip(),
        SAMPLE.replace("#" * 80 + "\n", ""),
        SAMPLE.replace("    ", "\t"),
    ],
    ids=["windows", "cr", "double-spaced", "no-empty-lines", "no-separators", "tabs"],
)
def test_spacing_does_not_matter(text):
    reading = read_umr(text)
    assert (reading.document, reading.repairs) == (CLEAN, [])


def test_decomposed_text_is_composed():
    text = unicodedata.normalize("NFD", SAMPLE.replace("Mira", "Zoë"))
    assert read_umr(text).document.sentences[0].words[0] == "Zoë"


@pytest.mark.parametrize(
    ("old", "new", "line", "kind"),
    [
        ("snt2", "snt22", 31, "layout"),
        ("# :: snt2\n", "", 29, "layout"),
        ("Index: 1    2   3     4", "Index: 1 2 3", 32, "layout"),
        ("# alignment:", "# Alignments", 15, "layout"),
        ("performance)", "performance)\ng", 14, "layout"),
        ("performance)", "performance))", 13, "layout"),
        ('"Mira"', '"Mira', 10, "graph"),
        ('"Mira"', "“Mira”", 10, "graph"),
        ('"Mira"))', '"Mira")', 11, "graph"),
        ("s1n: 0-0", "s1n: -1--1", 18, "alignment"),
        ("s1n: 0-0", "s1n: 3-99", 18, "alignment"),
        ("s1w: 2-2", "s1w:2-2", 16, "alignment"),
        ("s1n: 0-0\n", "", 15, "alignment"),
        ("s1n: 0-0", "s1n: 0-0\ns1z: 1-1", 19, "alignment"),
        ("s2s0", "s1s0", 46, "triples"),
        ("s2p)))", "s2p))", 45, "triples"),
    ],
)
def test_a_slip_is_repaired_and_reported(old, new, line, kind):
    reading = read_umr(edited(old, new))
    assert reading.document == CLEAN
    assert [(r.line, r.kind, r.loss, r.rescued) for r in reading.repairs] == [
        (line, kind, False, ())
    ]


@pytest.mark.parametrize(
    "group",
    [
        "( (s1w :after s2s))",
        "(s1w :after s2s)",
        "((s1w :after s2s) a note)",
        "((s1w :after s2s)",
        "((s1w :after s2s",
    ],
)
def test_triples_that_ancast_would_miss_are_marked_as_rescued(group):
    reading = read_umr(edited("((s1w :after s2s))", group))
    assert reading.document == CLEAN
    rescues = {(repair.sentence, repair.layer, repair.rescued) for repair in reading.repairs}
    assert rescues == {(1, "temporal", (Relation("s1w", "after", "s2s"),))}


@pytest.mark.parametrize(
    ("old", "new", "line"),
    [
        ("performance)", "performance", 8),
        ('"Lyon"))', '"Lyon")))', 13),
        (":aspect performance", "aspect performance", 13),
        (":aspect performance", ":aspect", 13),
        ("s1c / city", "city", 11),
        (":aspect performance", "".join(f":mod (s1x{n} / x " for n in range(5000)), 13),
    ],
    ids=["unclosed", "closed-early", "no-colon", "no-value", "no-variable", "too-deep"],
)
def test_a_graph_beyond_repair_is_a_loss_and_shifts_nothing(old, new, line):
    reading = read_umr(edited(old, new))
    first, second = reading.document.sentences
    assert [(loss.line, loss.sentence) for loss in reading.losses] == [(line, 0)]
    assert (first.graph, first.modal, second) == (
        None,
        CLEAN.sentences[0].modal,
        CLEAN.sentences[1],
    )


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("(s1w :after s2s)", "(s1w :after)"),
        ("(s1w :after s2s)", "(s1w s2s)"),
        (":coref (", ":corf ("),
        ("Words: Mira", "Word: Mira"),
        ("walked to Lyon", "walked\nto Lyon"),
        ("# sentence level graph:\n", ""),
        ("# alignment:\n", ""),
        ("# document level annotation:\n", ""),
    ],
)
def test_other_unreadable_annotation_is_a_loss(old, new):
    assert read_umr(edited(old, new)).losses


def test_labels_stay_as_written():
    text = edited(":goal", ":poss").replace(":full-affirmative", ":AFF").replace("city", "City")
    first = read_umr(text).document.sentences[0]
    assert (first.graph.child("s1w", "poss"), first.modal[1].label) == ("s1c", "AFF")
    assert first.graph.nodes["s1c"].concept == "City"


def test_a_variable_defined_twice_gives_two_nodes():
    reading = read_umr(SAMPLE.replace("s2p", "s1c"))
    second = reading.document.sentences[1]
    renamed = second.graph.child("s2s", "ARG0")
    assert renamed != "s1c"
    assert (second.graph.nodes[renamed], second.coref[0].second) == (Node("person", (1,)), renamed)
    assert [repair.kind for repair in reading.repairs] == ["duplicate-variable"]


def test_an_undefined_variable_is_kept_as_a_constant():
    reading = read_umr(edited(":aspect activity", ":place s1c"))
    assert reading.document.sentences[1].graph.value("s2s", "place") == "s1c"
    assert [(r.line, r.kind) for r in reading.repairs] == [(39, "undefined-variable")]


def test_tokens_may_follow_the_sentence_number():
    text = edited("snt2\nIndex: 1    2   3     4\nWords:", "snt2\t")
    assert read_umr(text).document == CLEAN


def test_a_title_comments_and_glosses_survive_rewriting():
    text = "My corpus\n\n" + edited("Lyon .\n", "Lyon .\nMorphemes: Mira walk -ed\n")
    document = read_umr(text.replace("s1w: 2-2", "# check this\ns1w: 2-2")).document
    expected = {"#": "# My corpus\n# check this", "Morphemes:": "Mira walk -ed"}
    assert document.sentences[0].meta == expected
    assert read_umr(write_umr(document)).document == document


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Just some prose.", "a.umr: not a UMR file"),
        ("Words: " + "a " * (MAX_SENTENCE_TOKENS + 1), "a.umr:1: a sentence has more than"),
        ("Words: a\n" * (MAX_DOCUMENT_SENTENCES + 1), "more than 50,000 sentences"),
    ],
    ids=["prose", "tokens", "sentences"],
)
def test_refusals(text, message):
    with pytest.raises(InputError, match=message):
        read_umr(text, "a.umr")


@settings(max_examples=300)
@given(damaged(SAMPLE))
def test_whatever_is_read_can_be_written_and_read_again(text):
    document = read_umr(text).document
    again = read_umr(write_umr(document))
    assert again.losses == []
    assert [s.words for s in again.document.sentences] == [s.words for s in document.sentences]


def test_the_released_corpus_loads(corpora):
    five = sorted((corpora / "umr" / "v1.0-english").glob("*.umr"))
    readings = [read_umr(path.read_text(encoding="utf-8")) for path in five]
    assert [len(reading.lines) for reading in readings] == [28, 2, 9, 141, 29]
    for name, text in archive_texts("umr/sentence-level/umr-3.0-english.tar.xz", ".umr"):
        if "minecraft" not in name:
            readings.append(read_umr(text, name))
    assert [loss for reading in readings for loss in reading.losses] == []
