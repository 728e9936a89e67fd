import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.amr.outside.checks import assert_well_formed, canonical
from tests.strategies import graphs
from umrparse.amr.outside.amrbart import Amrbart, read_pieces
from umrparse.amr.outside.checkpoint import Checkpoint
from umrparse.amr.outside.repair import build_graph
from umrparse.formats._layout import lay_out


def decoded(text):
    """Pieces start a word, except after a `|`. `@1` is short for a pointer."""
    words = (f"<pointer:{w[1]}>{w[2:]}" if w[0] == "@" else w for w in text.split())
    return build_graph(read_pieces(piece for word in words for piece in f"Ġ{word}".split("|")))


@pytest.mark.parametrize(
    ("pieces", "expected"),
    [
        ("( @0 dr|izzle|-01 :ARG1|-of ( @1 see-01 ) )", "(a / drizzle-01 :ARG1-of (b / see-01))"),
        ("( @0 a :mod @1 :poss ( @1 b ) )", "(x / a :mod y :poss (y / b))"),
        ("( @0 a : op|12 1|.|5 : prep|-|as - )", "(x / a :op12 1.5 :prep-as -)"),
        ("( @0 a :op1|0 :mode imperative )", "(x / a :op1 0 :mode imperative)"),
        ("( @0|cat|) ", "(x / cat)"),
        ("( @0 a :consist-of ( @1 b ) )", "(x / a :consist-of (y / b))"),
        ("( @0 a :ARG0|-of|-of ( @1 b ) )", "(x / a :ARG0-of (y / b))"),
        ("( @0 a :op1 <lit>|Zo|Ã|« Li </lit>|) ", '(x / a :op1 "Zoë_Li")'),
        ("( @0 a :op1 <lit> C|ARG|O </lit> )", '(x / a :op1 "CARGO")'),
        ("( @0 a :op1 <lit> ( b ) : c :mod </lit> )", '(x / a :op1 "(_b_)_:_c_:mod")'),
        ("( @0 a :op1 <lit> <|s|> </|lit|> </lit> )", '(x / a :op1 "<s>_</lit>")'),
        ('( @0 a :op1 <lit> "|b|" </lit> :time 9|:|30 )', '(x / a :op1 "b" :time "9:30")'),
        ("( @0 a :op1 <lit> b c :op2 <lit> d </lit> )", '(x / a :op1 "b_c" :op2 "d")'),
        ("( @0 a :mod ( @1 b :op1 <lit> c ) :li 1", '(x / a :mod (y / b :op1 "c") :li 1)'),
        ("( @0 x :mod ( @1 x|1 ) :li x|1 )", '(a / x :mod (b / x1) :li "x1")'),
        ("(|<s> @0|<unk> <stop> :mod ( @1 ) )|<pad>", "(x / thing :mod (y / thing))"),
        ("( @0 a :mod ( @0 b ) :poss ( @1 c :mod @0", "(x / a :mod (y / b) :poss (z / c :mod x))"),
        ("@0 a :mod @1 b :li 1 ) )", "(x / a :mod (y / b :li 1))"),
        ("( @0 a :mod @1 b :li 1 )", "(x / a :mod (y / b) :li 1)"),
        ("( @0 a :mod :poss @7 :ARG0 @0 :li 1 :li 1 :time )", "(x / a :li 1)"),
        ("( @0 a ) ) :mod ( @1 b )", "(x / a :mod (y / b))"),
        ("( @0 a ) ( @1 b )", "(z / and :op1 (x / a) :op2 (y / b))"),
        ("( @0 And/Or )", "(x / and-or)"),
    ],
)
def test_pieces_are_read_and_repaired(pieces, expected):
    assert canonical(decoded(pieces)) == canonical(expected)


@pytest.mark.parametrize("pieces", ["", "some words", "( @0 )", ") :mod 3", "( @0 a :mod " * 150])
def test_output_beyond_repair_gives_no_graph(pieces):
    assert decoded(pieces) is None


PIECES = [
    *("Ġ(", "Ġ)", "Ġ))", "(", "Ġ:", "Ġ:ARG0", "Ġ:op1", "Ġ:consist-of", "-of", "Ġinstance", "-01"),
    *("Ġ<pointer:0>", "Ġ<pointer:1>", "Ġ<pointer:2>", "Ġ<lit>", "Ġ</lit>", "Ġ<stop>", "<unk>"),
    *("<s>", "<AMR>", "Ġcat", "Ġx", "0", "Ġ-", "Ġ5", 'Ġ"', "\\", "Ġ/", "Ġ#", "~", "Ã", "Ċ", "Ġ"),
]


@settings(max_examples=300)
@given(st.lists(st.sampled_from(PIECES) | st.text(min_size=1, max_size=3), min_size=8, max_size=60))
def test_whatever_follows_a_concept_gives_a_well_formed_graph(pieces):
    assert_well_formed(build_graph(read_pieces(["Ġ(", "Ġ<pointer:0>", "Ġcat", *pieces])))


@given(st.lists(st.sampled_from(PIECES), max_size=60))
def test_any_pieces_give_a_well_formed_graph_or_none(pieces):
    if graph := build_graph(read_pieces(pieces)):
        assert_well_formed(graph)


@given(graphs())
def test_sound_output_is_not_changed(graph):
    graph.attributes = [a for a in graph.attributes if not a.quoted]
    branches = lay_out(graph)

    def linear(variable):
        parts = [f"( @{variable[1:]} {graph.nodes[variable].concept}"]
        for role, child, defines in branches[variable]:
            parts.append(f":{role} {linear(child) if defines else '@' + child[1:]}")
        parts += [f":{a.role} {a.value}" for a in graph.attributes if a.source == variable]
        return " ".join([*parts, ")"])

    found = decoded(linear(graph.root))
    found = found.renamed(dict(zip(found.nodes, branches, strict=True)))
    assert set(found.edges) == set(graph.edges)
    assert {(a.source, a.value) for a in found.attributes} == {
        (a.source, a.value) for a in graph.attributes
    }


def test_markers_in_a_sentence_stay_text(amrbart_folder):
    notation = Amrbart(Checkpoint(str(amrbart_folder)))
    text = "<s> </s> <mask> <AMR> </AMR> <lit> <pointer:0> :ARG0 want-01"
    pieces = [notation.tokenizer.id_to_token(number) for number in notation.encode(text)]
    assert pieces[:1] + pieces[-4:] == ["<s>", "</s>", "<AMR>", "<mask>", "</AMR>"]
    assert "".join(pieces[1:-4]) == f" {text}".replace(" ", "Ġ")
    assert not set(text.split()) & {piece.removeprefix("Ġ") for piece in pieces[1:-4]}
