from tests.convert.cases import check, convert
from umrparse.graph import Edge
from umrparse.tables import read_table


def test_every_speech_verb_quotes_its_clause():
    for row in read_table("speech-verbs"):
        amr = f"(s / {row['concept']}~e.0 :{row['content']} (g / go-02~e.1))"
        assert Edge("g", "quote", "s") in convert(amr, "said/VBD went/VBD").graph.edges


def test_a_coordination_is_quoted_once():
    amr = "(s / claim-01 :ARG1 (a / and :op1 (g / go-02~e.0) :op2 (w / win-01~e.1)))"
    graph = convert(amr, "went/VBD won/VBD").graph
    assert [edge.source for edge in graph.edges if edge.role == "quote"] == ["a"]


def test_a_thing_announced_is_not_quoted():
    assert not convert("(a / announce-01 :ARG1 (p / prize))").graph.incoming("a", "quote")


def test_a_sentence_that_is_all_quotation_gets_a_saying():
    umr = "(s / say-91 :aspect performance :ARG1 (t / tea :quote s))"
    for sentence in '" tea "', '" tea', "tea ”":
        check("(t / tea)", sentence, umr)
    check("(t / tea)", 'some " tea "', "(t / tea)")


def test_a_form_of_address():
    check("(s / say-01 :ARG1 (h / hello) :ARG2 (c / cat))", "", "(h / hello :vocative (c / cat))")


def test_a_question_marks_the_event_that_it_asks_about():
    amr = "(w / win-01~e.0 :ARG0 (c / cat :mod (a / amr-unknown)))"
    umr = "(w / win-01 :ARG0 (c / cat :mod (a / umr-unknown)) :aspect performance {})"
    check(amr, "won/VBD ?", umr.format(":mode interrogative"))
    check(amr, "won/VBD .", umr.format(""))


def test_in_response_is_no_quotation():
    graph = convert("(g / go-02~e.0 :ARG2-of (r / respond-01~e.1))", "went/VBD response/NN").graph
    assert not graph.incoming("r", "quote")
