import pytest
from hypothesis import given

from tests.formats.samples import meaning
from tests.strategies import documents
from umrparse import InputError
from umrparse.formats.amr import read_amr, write_amr

TEXT = """# A corpus of two

# ::id one ::date 2024-05-01 ::preferred
# ::snt Cats sleep ::here.
# ::tok Cats sleep .
(s / sleep-01~e.1
    :ARG0 (c / cat~e.0))

# ::snt Dogs bark
# ::node\tb\tbark-01\t1-2
# ::root\tb\tbark-01
(b / bark-01 :ARG0 (d / dog~e.7))
"""


def test_reads_fields_tokens_and_alignments():
    first, second = read_amr(TEXT)
    fields = {"id": "one", "date": "2024-05-01", "preferred": "", "snt": "Cats sleep ::here."}
    assert (first.meta, first.words) == (fields, ["Cats", "sleep", "."])
    assert first.graph.nodes["s"].tokens == (1,)
    assert second.words == ["Dogs", "bark"]
    assert [node.tokens for node in second.graph.nodes.values()] == [(1,), ()]


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff" + TEXT.replace("\n", "\r\n"),
        TEXT.replace("\n", "\r"),
        TEXT.replace("\n\n", "\n"),
        TEXT.replace("\n", "\n\n"),
        write_amr(read_amr(TEXT)),
    ],
    ids=["windows", "cr", "no-empty-lines", "double-spaced", "rewritten"],
)
def test_spacing_does_not_matter(text):
    assert read_amr(text) == read_amr(TEXT)


def test_graphs_need_no_comments_and_sentences_no_graph():
    sentences = read_amr("(a / a\n)\n(b / b)\n# ::snt no graph\n\n# ::snt c\n(c / c)")
    assert [s.graph and s.graph.root for s in sentences] == ["a", "b", None, "c"]


@pytest.mark.parametrize(
    ("old", "new", "line"), [("cat~e.0))", "cat)", 6), ("e.7))", "e.7)) x", 12)]
)
def test_a_broken_graph_is_refused_with_its_line(old, new, line):
    with pytest.raises(InputError, match=f"a.amr:{line}: "):
        read_amr(TEXT.replace(old, new), "a.amr")


@given(documents())
def test_round_trip(document):
    sentences = read_amr(write_amr(document.sentences))
    assert [s.words for s in sentences] == [s.words for s in document.sentences]
    assert [meaning(s.graph) for s in sentences] == [meaning(s.graph) for s in document.sentences]
