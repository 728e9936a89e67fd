import datetime
from pathlib import Path

import pytest
from hypothesis import given, settings

from tests.formats.samples import damaged
from tests.strategies import documents
from umrparse import Attribute, Document, Edge, Graph, InputError, Node, Relation, Sentence, Token
from umrparse.formats.json_format import read_json, write_json

# Users' files look like this one. Never regenerate it.
VERSION_1 = Path(__file__).with_name("version-1.json").read_text(encoding="utf-8")


def test_version_1_still_opens():
    tokens = [
        Token("Zoë", 0, 3, "Zoë", "PROPN", "NNP", {"Number": "Sing"}, 1, "nsubj"),
        Token("slept"),
    ]
    graph = Graph(
        "s1p",
        {"s1p": Node("person", (0,)), "s1s": Node("sleep-01", (1,))},
        [Edge("s1s", "ARG0", "s1p", inverted=True)],
        [Attribute("s1p", "wiki", "Zoë", True, (0,))],
    )
    temporal, modal = (
        Relation("past-reference", "contained", "s1s"),
        Relation("root", "modal", "author"),
    )
    sentence = Sentence(tokens, graph, [temporal], [modal], [], 0.5, ["split"], {"genre": "tale"})
    expected = Document(
        [sentence, Sentence([])], "Zoë slept\r\n", "tale", datetime.date(2024, 5, 1)
    )
    assert repr(read_json(VERSION_1)) == repr(expected)
    assert read_json("\ufeff" + VERSION_1.replace("\n", "\r\n")) == expected


@given(documents())
def test_round_trip(document):
    # The representation also shows the fields that equality leaves out.
    assert repr(read_json(write_json(document))) == repr(document)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"version": 1', '"version": 2', "version 2.*upgrade"),
        ('"version": 1', '"version": 2, "new": []', "version 2.*upgrade"),
        ('"format": "umrparse",', "", "not umrparse JSON"),
        ('"version": 1,', '"version": 1', "a.json:4: not JSON"),
        ('"start": 0', '"start": "0"', "document.sentences.0.tokens.0.start: .*integer"),
        ('"coref"', '"corf"', "sentences.0.corf"),
        ('"root": "s1p"', '"root": "s1x"', "sentence 1: 's1x' is no node"),
        ('"head": 1', '"head": 2', "head is outside"),
        ('"tokens": [1]', '"tokens": [-1]', "alignment is outside"),
        ("0.5", "NaN", "confidence"),
        (
            '"graph": null',
            '"graph": {"root": "s1p", "nodes": {"s1p": {"concept": "x"}}}',
            "earlier",
        ),
        pytest.param("0.5", "[" * 100_000, "not umrparse JSON", id="nesting"),
    ],
)
def test_refusals(old, new, message):
    assert old in VERSION_1
    with pytest.raises(InputError, match=message):
        read_json(VERSION_1.replace(old, new), "a.json")


@settings(max_examples=100)
@given(damaged(VERSION_1))
def test_damaged_text_is_refused_in_one_line_or_read(text):
    try:
        document = read_json(text)
    except InputError as error:
        assert "\n" not in str(error)
    else:
        assert read_json(write_json(document)) == document
