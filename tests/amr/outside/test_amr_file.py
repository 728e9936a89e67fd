import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.amr.outside.checks import words
from umrparse.amr.outside import load_parser
from umrparse.errors import InputError


@pytest.fixture(scope="module")
def load(tmp_path_factory):
    path = tmp_path_factory.mktemp("files") / "parsed.amr"

    def load(text):
        path.write_bytes(text.encode())
        return load_parser(str(path))

    return load


def tops(parser, *texts):
    graphs = parser.parse([words(text) for text in texts])
    return [graph and graph.nodes[graph.root].concept for graph in graphs]


def numbered(texts):
    return "".join(f"# ::snt {text}\n(n / entry-{i})\n\n" for i, text in enumerate(texts))


@pytest.mark.parametrize(
    "heading",
    [
        "# ::snt “Zoë can’t (re-)pay” — no…",
        "\ufeff# ::id 1\r\n# ::snt 'Zoe\u0308 can't (re-)p\u00aday' -- no...\r",
        "# ::tok `` Zoë ca n't -LRB- re @-@ -RRB- pay '' -- no ... <ROOT>",
        '# ::snt "Zoë can\'t (re-)pay" - no...\n# ::tok Zoë can not repay',
    ],
)
def test_tokenisation_and_style_do_not_matter(load, heading):
    assert tops(load(f"{heading}\n(p / pay-01)"), "“Zoë can’t (re-)pay”—no…") == ["pay-01"]


def test_sentences_that_differ_in_punctuation_are_told_apart(load):
    texts = ["Well.", "We'll.", "Well?", "1.5", "15"]
    parser = load(numbered(texts))
    assert [tops(parser, text) for text in texts] == [[f"entry-{i}"] for i in range(5)]


@given(st.lists(st.sampled_from(["Yes.", "No.", "Why?"]), min_size=1, max_size=12))
def test_repeated_sentences_take_their_entries_in_order(load, texts):
    parser = load(numbered(texts))
    for _ in range(2):
        assert tops(parser, *texts) == [f"entry-{index}" for index in range(len(texts))]


def test_a_slice_finds_its_repeats_by_their_neighbours(load):
    parser = load(numbered(["Tea?", "Yes.", "Milk?", "Yes.", "Good."]))
    assert tops(parser, "Yes.", "Good.") == ["entry-3", "entry-4"]
    assert tops(parser, "Tea?", "Yes.") == ["entry-0", "entry-1"]


def test_one_entry_serves_every_repeat_with_a_graph_of_its_own(load):
    first, second = load(numbered(["Yes."])).parse([words("Yes.")] * 2)
    assert first == second
    assert first.nodes is not second.nodes and first.edges is not second.edges


def test_a_sentence_without_an_entry_is_named(load):
    with pytest.raises(InputError, match=r"parsed\.amr has no entry for .* \"It's late.\""):
        tops(load(numbered(["Yes."])), "Yes.", "It's late.")


def test_a_failure_of_the_parser_gives_no_graph(load):
    barks = "(b / bark-01 :ARG0 (d / dog))"
    parser = load(f"# ::snt Odd.\n\n# ::snt Hard.\n{barks}\n\n# ::snt Dogs bark.\n{barks}")
    assert tops(parser, "Odd.", "Hard.", "Dogs bark.") == [None, None, "bark-01"]


def test_alignments_move_onto_the_words(load):
    graph = "(f / fail-01~e.4 :polarity -~e.3 :ARG1 (x / x-ray~e.1 :mod (q / Quote~e.0)))"
    (found,) = load(f"# ::tok `` X-rays '' don't fail\n{graph}").parse(
        [words("“X-rays” don’t fail")]
    )
    aligned = {node.concept: node.tokens for node in found.nodes.values()}
    assert aligned == {"fail-01": (7,), "x-ray": (1, 2, 3), "quote": ()}
    assert found.attributes[0].tokens == (5, 6)


def test_alignments_to_other_tokens_are_left_out(load):
    parser = load("# ::snt I won't\n# ::tok I will not\n(i / i~e.0)")
    assert parser.parse([words("I won't")])[0].nodes["i"].tokens == ()


@pytest.mark.parametrize(
    ("text", "message"),
    [("(r / rain-01)", "::snt"), ("# ::snt Rain.\n(r / rain-01", r"parsed\.amr:2"), ("", "empty")],
)
def test_an_unusable_file_is_refused_on_loading(load, text, message):
    with pytest.raises(InputError, match=message):
        load(text)
