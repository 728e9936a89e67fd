import pytest

from tests.convert.cases import check


@pytest.mark.parametrize(
    ("amr", "sentence", "umr"),
    [
        (
            "(j / joy :ARG1-of (c / cause-01~e.0 :ARG0 (s / sun)))",
            "because/IN/mark",
            "(j / joy :reason (s / sun))",
        ),
        (
            "(c / cause-01~e.0 :ARG0 (s / sun) :ARG1 (j / joy))",
            "from/IN/case",
            "(j / joy :cause (s / sun))",
        ),
        ("(c / cause-01~e.0 :ARG0 (s / sun))", "because", "(h / have-reason-91 :ARG2 (s / sun))"),
        (
            "(c / cause-01~e.0 :ARG0 (s / sun) :ARG1 (j / joy) :polarity -)",
            "because",
            "(h / have-reason-91 :ARG1 (j / joy) :ARG2 (s / sun) :polarity -)",
        ),
        (
            "(c / cause-01~e.0 :ARG0 (s / sun) :ARG1 (j / joy))",
            "caused=cause/VBD",
            "(c / cause-01 :ARG0 (s / sun) :ARG1 (j / joy) :aspect performance)",
        ),
        (
            "(j / joy :concession (e / even-if :op1 (s / snow)))",
            "",
            "(j / joy :concessive-condition (s / snow))",
        ),
        (
            "(m / multi-sentence :snt2 (s / sun) :snt1 (j / joy))",
            "",
            "(a / and :op1 (j / joy) :op2 (s / sun))",
        ),
        (
            "(a / and :op2 (b / and :op1 (j / joy) :op2 (s / sun)))",
            "",
            "(a / and :op1 (j / joy) :op2 (s / sun))",
        ),
        ("(c / contrast-01~e.0 :ARG2 (s / sun))", "but", "(c / contrast-91 :ARG2 (s / sun))"),
    ],
)
def test_connectives(amr, sentence, umr):
    check(amr, sentence, umr)
