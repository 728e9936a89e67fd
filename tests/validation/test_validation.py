import pytest
from hypothesis import given, settings

from tests.formats.samples import SAMPLE, damaged, edited
from umrparse.validation import validate


def found(text, severity):
    return [(p.line, p.message) for p in validate(text) if p.severity == severity]


def test_a_valid_file_has_no_problem():
    assert validate(SAMPLE) == []


@pytest.mark.parametrize(
    ("old", "new", "line", "message"),
    [
        ("snt2", "snt3", 31, "numbered 3"),
        ("performance)", "performance", 8, "lacks 1 closing"),
        ("s1n: 0-0\n", "", 15, "no alignment line for 's1n'"),
        ("s2p: 2-2", "s2p: 2-9", 43, "no range within the 4 tokens"),
        (":aspect activity", ":aspect activity :place s1c", 39, "'s1c' is no node"),
        (":ARG0 (s2p", ":actor s2p :ARG0 (s2p", 37, "used before it is defined"),
        ("singular)", "singular :mod s2s)", 38, "a cycle"),
        (":goal", ":location", 11, "unknown role ':location'"),
        ("activity", "sleepy", 39, "'sleepy' is not a value of :aspect"),
        (":aspect activity", ":aspect s2p", 39, "takes a constant"),
        ("singular", "singular :quant -1.5", 38, "needs quotes"),
        ('"Mira"', '""', 10, "cannot be empty"),
        (":full-affirmative", ":AFF", 26, "unknown modal label"),
        ("document-creation-time", "DCT", 24, "'DCT' is neither"),
        (":before s1w", ":before s2s", 24, "later sentence"),
        ("s1w :after s2s)", "s1w :after s2s)\n(s2s :overlap s1w)", 48, "contradiction"),
        ("s1p :same-entity s2p", "s1w :same-event s2s", 50, "contradiction"),
    ],
)
def test_errors(old, new, line, message):
    [(found_line, found_message)] = found(edited(old, new), "error")
    assert found_line == line
    assert message in found_message


@pytest.mark.parametrize("name", ["s1q", "p", "s2s0"])
def test_a_variable_carries_its_sentence_number(name):
    [(line, message)] = found(SAMPLE.replace("s2p", name), "error")
    assert (line, "should be like s2p" in message) == (37, True)


def test_a_contradiction_through_several_links():
    text = edited("(s1w :after s2s)", "(s1w :before s2s)\n(document-creation-time :after s2s)")
    assert [line for line, _ in found(text, "error")] == [48]


@pytest.mark.parametrize(
    ("old", "new", "line", "message"),
    [
        ("Lyon .", "Lyon . ", 5, "white space"),
        ("\n# alignment:", "\n\n# alignment:", 16, "exactly one empty line"),
        ("#" * 80, "#" * 79, 1, "80 '#'"),
        ("s1w: 2-2", "s1w: 2-2,4-4", 8, "gap"),
        ("city", "City", 11, "concept"),
        (":goal", ":ARG0", 11, "more than once"),
        (':op1 "Lyon"', ':op2 "Lyon"', 12, "no :op1"),
        ("\n    :aspect activity", "", 36, "no :aspect"),
        ("\n    :temporal ((s1w :after s2s))", "", 36, "no temporal triple"),
        ("s1p :same-entity", "s1w :same-entity", 50, "links an event"),
        ("s1p :same-entity s2p", "s2p :same-entity s1p", 50, "second end"),
        ("s1p :same-entity s2p", "s1p :same-entity s1c", 50, "neither end"),
    ],
)
def test_warnings(old, new, line, message):
    [problem] = validate(edited(old, new))
    assert (problem.line, problem.severity) == (line, "warning")
    assert message in problem.message


def test_a_fault_of_spacing_is_reported_once():
    assert len(validate(SAMPLE.replace("\n", " \r\n"))) == 2


@settings(max_examples=200)
@given(damaged(SAMPLE))
def test_problems_point_into_the_file(text):
    assert all(
        1 <= p.line <= text.count("\n") + 1 and "\n" not in p.message for p in validate(text)
    )
