import pytest

from tests.convert.cases import check, convert
from umrparse.tables import read_table


def modalised(row, extra=""):
    if row["event"] == "mod-of":
        return f"(g / go-02 :mod (m / {row['amr']}~e.0 {extra}))"
    return f"(m / {row['amr']}~e.0 :{row['event']} (g / go-02) {extra})"


def test_every_modal_leaves_its_strength():
    for row in read_table("modals"):
        plain = check(modalised(row), "may", "(g / go-02 :aspect performance)")
        assert plain.modal == {"g": f"{row['strength']}-affirmative"}
        negated = check(
            modalised(row, ":polarity -"), "may", "(g / go-02 :polarity - :aspect performance)"
        )
        assert negated.modal == {"g": f"{row['negated']}-negative"}


def test_every_modal_stays_for_its_own_word():
    for row in read_table("modals"):
        for stem in row["unless"].split():
            assert "m" in convert(modalised(row), stem).graph.nodes


def test_the_modal_hands_its_place_and_modifiers_to_the_event():
    conversion = check(
        "(t / think-01 :ARG1 (o / obligate-01 :ARG1 (c / cat) :time (n / now)"
        " :ARG2 (g / go-02 :ARG0 c :polarity -)))",
        "",
        "(t / think-01 :aspect state :ARG1 (g / go-02 :ARG0 (c / cat) :polarity -"
        " :temporal (n / now) :aspect performance))",
    )
    assert conversion.modal == {"g": "partial-negative"}


def test_stacked_modals_leave_the_weakest_strength():
    conversion = convert("(p / possible-01 :ARG1 (o / obligate-01 :ARG2 (g / go-02)))")
    assert (list(conversion.graph.nodes), conversion.modal) == (["g"], {"g": "neutral-affirmative"})


def test_a_modal_reaches_each_conjunct():
    amr = "(p / possible-01 :polarity - :ARG1 (a / and :op1 (g / go-02) :op2 (s / stay-01)))"
    assert convert(amr).modal == {"g": "neutral-negative", "s": "neutral-negative"}


@pytest.mark.parametrize(
    "amr",
    [
        "(p / possible-01 :ARG1 (c / cure))",
        "(p / possible-01 :polarity - :ARG1 (g / go-02 :polarity -))",
        "(p / permit-01 :ARG0 (l / law) :ARG1 (g / go-02))",
        "(h / have-degree-91 :ARG2 (p / likely-01 :ARG1 (g / go-02)) :ARG3 (m / more))",
    ],
)
def test_a_modal_stays_where_dropping_it_would_lose_meaning(amr):
    conversion = convert(amr)
    assert "p" in conversion.graph.nodes and not conversion.modal
