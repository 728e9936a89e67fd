import pytest
from hypothesis import given

from tests.exports.samples import mill, relations
from tests.strategies import documents
from umrparse.document import Document, Sentence, Token
from umrparse.exports.index import DocumentIndex
from umrparse.exports.timeline import timeline
from umrparse.formats.penman_text import decode_graph


def moments(temporal, coref=""):
    graph = decode_graph("(a / go-01~0 :aspect state :ARG1 (b / run-01~1 :aspect state))")
    triples = relations(temporal.replace("now", "document-creation-time"))
    sentence = Sentence([Token("a"), Token("b")], graph, triples, [], relations(coref))
    found = timeline(DocumentIndex(Document([sentence])))
    return [(moment.variable, moment.period, moment.entailed) for moment in found]


@pytest.mark.parametrize(
    ("temporal", "expected"),
    [
        ("", [("a", None, False), ("b", None, False)]),
        ("now before a, a before b", [("b", "past", True), ("a", "past", True)]),
        ("now before a, a after b", [("a", "past", True), ("b", "past", False)]),
        ("now after a, a contained b", [("a", "future", True), ("b", "future", True)]),
        ("now after a, b contains a", [("a", "future", True), ("b", "future", True)]),
        ("now after a, a contains b", [("a", "future", True), ("b", "future", False)]),
        ("now overlap a, a overlap b", [("a", "present", True), ("b", "present", False)]),
        ("past-reference contained a", [("a", "past", True), ("b", None, False)]),
        ("now depends-on a", [("a", None, False), ("b", None, False)]),
        ("a after b, b after a", [("a", None, False), ("b", None, False)]),
    ],
)
def test_periods_and_order(temporal, expected):
    assert moments(temporal) == expected


def test_mentions_of_one_event_are_one_moment():
    assert moments("now before b", "a same-event b") == [("a", "past", True)]


def test_an_event_within_an_earlier_time_is_past():
    periods = {m.variable: (m.period, m.entailed) for m in timeline(DocumentIndex(mill()))}
    assert periods["s1f"] == ("past", True)


@given(documents())
def test_every_event_appears_once(document):
    index = DocumentIndex(document)
    variables = [moment.variable for moment in timeline(index)]
    assert len(variables) == len(set(variables))
    assert {index.referent(event.variable) for event in index.events()} <= set(variables)
