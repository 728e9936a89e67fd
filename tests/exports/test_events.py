import csv
import io

import pandas as pd
import pytest
from hypothesis import given

from tests.exports.samples import mill, naming
from tests.strategies import documents
from umrparse.document import Document
from umrparse.exports.events import Participant, event_rows, write_events_csv
from umrparse.graph import Attribute


def test_a_reported_event():
    document = mill()
    flood = event_rows(document)[0]
    assert (flood.concept, flood.time, flood.period) == ("flood-01", "Sunday", "past")
    assert (flood.source, flood.certainty) == ("Vera Lund", "full-affirmative")
    assert document.text[flood.start : flood.end] == flood.trigger == "flooded"
    assert (flood.first_token, flood.last_token) == (3, 3)
    assert flood.text == "A storm flooded the old mill on Sunday, Vera Lund said."


def test_pronouns_are_resolved_and_a_guessed_period_is_left_out():
    sell = event_rows(mill())[2]
    assert sell.participants == (
        Participant("ARG0", "Vera Lund", "s1p"),
        Participant("ARG1", "old mill", "s1m"),
    )
    assert (sell.negated, sell.period) == (True, None)


def test_time_comes_from_the_document_layer_if_the_graph_has_none():
    document = mill()
    graph = document.sentences[0].graph
    graph.edges = [edge for edge in graph.edges if edge.role != "temporal"]
    assert event_rows(document)[0].time == "Sunday"


def test_certainty_comes_from_the_graph_if_the_document_layer_has_none():
    document = mill()
    document.sentences[2].modal = []
    document.sentences[2].graph.attributes.append(Attribute("s3r", "modal-strength", "unspecified"))
    repair = event_rows(document)[3]
    assert (repair.source, repair.certainty) == ("", "unspecified")


def test_pandas_reads_the_table():
    table = pd.read_csv(io.StringIO(write_events_csv(mill())))
    assert list(table.arg0) == ["storm", "Vera Lund", "Vera Lund", "Bakers; 12 farmers"]
    assert list(table.negated) == [False, False, True, False]
    assert table.start.dtype.kind == "i"


@pytest.mark.parametrize("text", ["=1+1", "+1", "-1+1", "@SUM(A1)", " =1", "\t=1", "a;=1", "a\r=1"])
@pytest.mark.parametrize("delimiter", [",", ";", "\t"])
def test_no_cell_is_a_formula_whatever_the_separator(text, delimiter):
    table = io.StringIO(write_events_csv(naming(text)), newline="")
    cells = [cell for row in csv.reader(table, delimiter=delimiter) for cell in row]
    assert cells and not [cell for cell in cells if cell.startswith(tuple("=+-@"))]


def test_a_formula_stays_readable():
    [row] = csv.DictReader(io.StringIO(write_events_csv(naming("=1+1"))))
    assert row["trigger"] == row["arg0"] == "'=1+1"


def test_no_events_gives_the_header():
    assert write_events_csv(Document([])) == write_events_csv(mill()).splitlines(True)[0]


@given(documents())
def test_a_row_for_each_event(document):
    rows = list(csv.DictReader(io.StringIO(write_events_csv(document))))
    assert [row["variable"] for row in rows] == [row.variable for row in event_rows(document)]
    aspects = {
        a.source for s in document.sentences for a in s.graph.attributes if a.role == "aspect"
    }
    assert aspects <= {row["variable"] for row in rows}
