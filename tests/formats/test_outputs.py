import pytest

from umrparse import Document, Graph, Node, Sentence, Token
from umrparse.formats.outputs import OUTPUT_FORMATS, output_format_of, render

MARKS = {"umr": "(s1r", "json": '"rain-01"', "html": "<html", "csv": ",", "graphml": "<graphml"}


@pytest.mark.parametrize("name", OUTPUT_FORMATS)
def test_each_format_has_a_writer_and_an_extension(name):
    sentence = Sentence([Token("Rain")], Graph("s1r", {"s1r": Node("rain-01", (0,))}))
    assert MARKS[name] in render(Document([sentence]), name)
    assert output_format_of(f"out.{name.upper()}") == name
