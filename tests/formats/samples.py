"""A small valid file, and ways to damage and compare it."""

from collections import Counter
from pathlib import Path

from hypothesis import strategies as st

SAMPLE_PATH = Path(__file__).with_name("sample.umr")
SAMPLE = SAMPLE_PATH.read_text(encoding="utf-8")


def edited(old, new):
    assert old in SAMPLE
    return SAMPLE.replace(old, new, 1)


@st.composite
def damaged(draw, text):
    """The text with a few stretches replaced by characters that mean something in the format."""
    for _ in range(draw(st.integers(1, 4))):
        start = draw(st.integers(0, len(text)))
        insertion = draw(st.text(' \n()":/#~-,0s{}[\\', max_size=3))
        text = text[:start] + insertion + text[start + draw(st.integers(0, 12)) :]
    return text


def meaning(graph):
    """What a graph says, apart from the order in which it is written."""
    return graph.root, graph.nodes, Counter(graph.edges), Counter(graph.attributes)
