from itertools import product

from tests.convert.cases import check, convert
from umrparse.graph import Edge
from umrparse.tables import read_table


def test_every_role():
    for row in read_table("roles"):
        role = row["umr"].removesuffix("-of")
        expected = Edge("h", role, "f") if role == row["umr"] else Edge("f", role, "h")
        for head, filler in product(*((row[c] or "wall").split() for c in ("heads", "fillers"))):
            graph = convert(f"(h / {head} :{row['amr']} (f / {filler}))").graph
            assert graph.edges == [expected], row


def test_the_clock_time_of_a_date_keeps_its_role():
    check('(d / date-entity :time "16:30")', "", '(d / date-entity :time "16:30")')


def test_a_constant_follows_its_role():
    check("(c / cat :location 4)", "", "(c / cat :place (q / quantity :quant 4))")


def test_other_is_a_frame():
    check("(c / cat :mod (o / other))", "", "(c / cat :ARG1-of (o / other-01))")
