import datetime

import pytest

from umrparse.discourse.times import TimePlacer
from umrparse.formats.penman_text import decode_graph
from umrparse.tables import read_table

TODAY = datetime.date(2024, 5, 10)


def order(graph, date=None):
    return TimePlacer().order(decode_graph(graph), "t", date)


@pytest.mark.parametrize("row", read_table("relative-times"))
def test_each_row(row):
    graph = f"(t / week :mod (m / {row['mod']}))" if row["mod"] else f"(t / {row['concept']})"
    assert order(graph) == row["order"]


@pytest.mark.parametrize(
    ("fields", "expected"),
    [
        (":year 2023", "before"),
        (":year 2024 :month 6", "after"),
        (":year 2024 :month 5 :day 9", "before"),
        (":year 2024 :month 5 :day 10", None),
        (":year 2024", None),
        (":month 1", None),
    ],
)
def test_a_date_is_placed_only_against_the_documents_date(fields, expected):
    assert order(f"(t / date-entity {fields})", TODAY) == expected
    assert order(f"(t / date-entity {fields})") is None
