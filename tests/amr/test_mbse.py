from umrparse.amr.mbse import average_smatch, greedy_select, select
from umrparse.formats.penman_text import decode_graph


def test_the_parse_that_the_others_back_is_chosen():
    candidates = {
        "odd": decode_graph("(r / run-02 :ARG1 (d / dog))"),
        "middle": decode_graph("(r / run-02 :ARG0 (d / dog))"),
        "other": decode_graph("(r / run-02 :ARG0 (c / cat))"),
    }
    selection = select(candidates)
    assert (selection.name, selection.confidence) == ("middle", 0.75)


def test_one_parse_has_no_confidence():
    assert select({"only": decode_graph("(c / cat)")}).confidence is None


def test_greedy_select_keeps_to_the_closest_pair():
    pairs = {"ab": 0.9, "ac": 0.6, "ad": 0.1, "bc": 0.7, "bd": 0.1, "cd": 0.8}
    scores = {x: {y: pairs["".join(sorted(x + y))] for y in "abcd" if y != x} for x in "abcd"}
    assert (average_smatch(scores), greedy_select(scores)) == ("c", "b")
