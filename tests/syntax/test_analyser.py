import copy
import textwrap
import unicodedata
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from umrparse import Document, InputError, ModelError, Sentence, Token
from umrparse.formats.inputs import read_input
from umrparse.limits import MAX_DOCUMENT_SENTENCES, MAX_SENTENCE_TOKENS
from umrparse.syntax.analyser import Analyser
from umrparse.syntax.udpipe import UdModel
from umrparse.syntax.words import plain_form

STORY = (Path(__file__).parents[2] / "examples/doc.txt").read_text(encoding="utf-8")
TITLES = ["Ferry aground", "Cargo Ferry Runs Aground Off Norway With 40 Trucks On Board", "# News"]


def sentences(analyser, text):
    return [" ".join(sentence.words) for sentence in analyser.segment(Document([], text))]


def wrapped(text, width):
    return "\n".join(
        textwrap.fill(line, width, break_on_hyphens=False) for line in text.split("\n")
    )


def test_running_text_gets_sentences_offsets_and_a_tree(analyser):
    document = analyser.analyse(Document([], STORY))
    assert len(document.sentences) == 8
    assert all(STORY[t.start : t.end] == t.text for s in document.sentences for t in s.tokens)
    the, ship, was, carrying, _, trucks, _ = document.sentences[1].tokens
    assert (carrying.lemma, carrying.upos, carrying.head) == ("carry", "VERB", None)
    assert (the.head, ship.head, ship.deprel, was.deprel) == (1, 3, "nsubj", "aux")
    assert (trucks.deprel, trucks.feats) == ("obj", {"Number": "Plur"})


def test_hard_wrapping_at_any_width_changes_nothing(analyser):
    expected = sentences(analyser, STORY)
    for width in range(20, 130):
        assert sentences(analyser, wrapped(STORY, width)) == expected, width


@pytest.mark.parametrize("line_end", ["\r\n", "\r", "\n\n", " \t\n", "\r\r\n"])
@pytest.mark.parametrize("width", [60, 72, 1000])
def test_line_ends_and_empty_lines_change_nothing(analyser, line_end, width):
    text = "\ufeff\n\n" + wrapped(STORY, width).replace("\n", line_end)
    assert sentences(analyser, text) == sentences(analyser, STORY)


@pytest.mark.parametrize("title", TITLES)
@pytest.mark.parametrize("gap", ["\n", "\n\n"])
@pytest.mark.parametrize("width", [60, 1000])
def test_a_title_is_its_own_sentence(analyser, title, gap, width):
    text = title + gap + wrapped(STORY, width)
    assert sentences(analyser, text) == [title, *sentences(analyser, STORY)]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Mr. Li met Dr. Ray. They left.", ["Mr. Li met Dr. Ray .", "They left ."]),
        ("The U.S. Navy left the U.S. It sailed.", ["The U.S. Navy left the U.S.", "It sailed ."]),
        ("J. K. Moss wrote it.", ["J. K. Moss wrote it ."]),
        ('"Why?" she asked. "Go." He went.', ['" Why ? " she asked .', '" Go . "', "He went ."]),
        ("buy now best prices Free shipping", ["buy now best prices Free shipping"]),
        ("It ended\n***\nthen it began", ["It ended", "***", "then it began"]),
        ("Bring:\n- warm socks\n- a map", ["Bring :", "- warm socks", "- a map"]),
        ("It ran non-\nstop, pre-\nand post-war", ["It ran non-stop , pre - and post-war"]),
        ("Apples\nPears\nPlums", ["Apples", "Pears", "Plums"]),
        ("see you soon\n\nbring snacks", ["see you soon", "bring snacks"]),
        ("See a.org/x.Then go.", ["See a.org / x.Then go ."]),
    ],
)
def test_boundaries(analyser, text, expected):
    assert sentences(analyser, text) == expected


@pytest.mark.parametrize("space", ["", " "])
def test_quote_styles_get_the_same_analysis(analyser, space):
    def analysis(opening, closing):
        a, b = opening + space, space + closing
        text = f"{a}We won,{b} the coach said. {a}It was hard.{b} Fans cheered. {a}Go!{b}"
        return [
            [(plain_form(t.text), t.lemma, t.xpos, t.head, t.deprel) for t in sentence.tokens]
            for sentence in analyser.analyse(Document([], text)).sentences
        ]

    assert analysis("``", "''") == analysis("“", "”") == analysis('"', '"')
    assert [len(sentence) for sentence in analysis('"', '"')] == [9, 6, 3, 4]


def test_a_sentence_of_600_words_stays_whole(analyser):
    text = "They saw " + "a red boat, " * 200 + "and left."
    (sentence,) = analyser.analyse(Document([], text)).sentences
    assert len(sentence.tokens) == 805
    assert all(token.deprel for token in sentence.tokens)


@given(st.text("aB .?!\"'`“”…\n\r-*#1é\u0301王(", max_size=80))
def test_no_character_is_lost(analyser, text):
    text += "x"
    found = "".join(sentences(analyser, text)).replace(" ", "")
    assert found == "".join(unicodedata.normalize("NFC", chunk) for chunk in text.split())


def test_an_endless_sentence_is_refused_with_its_line(analyser):
    text = "Fine.\n\n" + "word " * (MAX_SENTENCE_TOKENS + 1)
    with pytest.raises(InputError, match="^news:3: more than 2,000 words without the end"):
        analyser.analyse(Document([], text, id="news"))


@pytest.mark.parametrize(
    ("ending", "message"),
    [
        ("It rained.\n" * MAX_DOCUMENT_SENTENCES, "^text:50002: more than 50,000 sentences"),
        ("and Mr. Li,a,b\n" * 500, "^text:3: more than 2,000 words"),
    ],
    ids=["sentences", "words"],
)
def test_a_text_past_a_limit_is_refused_without_the_model(analyser, monkeypatch, ending, message):
    monkeypatch.delattr(UdModel, "sentence_ends")
    with pytest.raises(InputError, match=message):
        analyser.analyse(Document([], "It ended. or not.\n\n" + ending))


def test_a_sentence_that_the_model_leaves_too_long_is_refused(analyser, monkeypatch):
    monkeypatch.setattr(UdModel, "sentence_ends", lambda self, chunks: set())
    with pytest.raises(InputError, match="^text:3: sentence 2 has more than 2,000 words"):
        analyser.analyse(Document([], "Fine.\n\n" + "and on. " * 1000))


@pytest.mark.parametrize("document", [Document([], " \n"), Document([Sentence([Token("a b")])])])
def test_unusable_documents_are_refused(analyser, document):
    with pytest.raises(InputError):
        analyser.analyse(document)


def test_given_tokens_are_split_and_the_document_is_untouched(analyser):
    document = read_input("I won't go.", "tokens")
    before = copy.deepcopy(document)
    (sentence,) = analyser.analyse(document).sentences
    assert sentence.words == ["I", "wo", "n't", "go", "."]
    assert [(t.start, t.end) for t in sentence.tokens[1:3]] == [(2, 4), (4, 7)]
    assert document == before


def test_given_ud_is_kept_and_only_gaps_are_filled(analyser):
    rows = "1\twell-fed\t_\tX\t_\t_\t0\troot\t_\t_\n2\tcats\tKAT\t_\t_\t_\t1\tflat\t_\t_\n"
    first, second = analyser.analyse(read_input(rows, "conllu")).sentences[0].tokens
    assert (first.text, first.upos, first.head) == ("well-fed", "X", None)
    assert (second.lemma, second.upos, second.head, second.deprel) == ("KAT", "NOUN", 0, "flat")


def test_given_tags_without_a_tree_get_one(analyser):
    tokens = [Token("Cats", upos="NOUN"), Token("sleep", upos="VERB")]
    cats, sleep = analyser.analyse(Document([Sentence(tokens)])).sentences[0].tokens
    assert (cats.upos, sleep.upos) == ("NOUN", "VERB")
    assert sorted([cats.head is None, sleep.head is None]) == [False, True]


def test_a_file_that_is_no_model_is_named(tmp_path):
    (path := tmp_path / "notes.udpipe").write_text("notes")
    with pytest.raises(ModelError, match="notes.udpipe: not a UDPipe 1 model"):
        Analyser(path)
