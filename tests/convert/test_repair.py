import pytest

from tests.convert.cases import check


@pytest.mark.parametrize(
    ("amr", "umr"),
    [
        ("(c / cat :prep-betwixt (d / dog))", "(c / cat :other-role (d / dog))"),
        (
            "(c / cat :ARG1 (d / dog) :ARG1 (e / elk))",
            "(c / cat :ARG1 (d / dog) :other-role (e / elk))",
        ),
        ("(c / cat :ARG1 (d / dog) :ARG1 d)", "(c / cat :ARG1 (d / dog))"),
        (
            "(o / or :op3 (d / dog) :op7 4 :op1 (e / elk))",
            "(o / or :op1 (e / elk) :op2 (d / dog) :op3 4)",
        ),
        ("(c / cat :frequency 2)", "(c / cat :frequency (q / quantity :quant 2))"),
        ("(c / cat :li 2)", "(c / cat :li (o / ordinal-entity :value 2))"),
        ('(c / cat :mod "X")', '(c / cat :mod (s / string-entity :value "X"))'),
        ("(c / cat :polarity - :polarity -)", "(c / cat :polarity -)"),
    ],
)
def test_repairs(amr, umr):
    check(amr, "", umr)
