from tests.convert.cases import check, convert, words
from umrparse.convert.converter import Converter
from umrparse.formats.penman_text import decode_graph
from umrparse.tables import read_table


def test_every_pronoun():
    for row in read_table("pronouns"):
        forms = {"person": ":refer-person {}", "number": ":refer-number {}"}
        forms |= {"polarity": ":polarity {}", "mod": ":mod (m / {})"}
        roles = " ".join(form.format(row[column]) for column, form in forms.items() if row[column])
        check(f"(x / {row['amr']}~e.0)", row["word"] or row["amr"], f"(x / {row['umr']} {roles})")


def test_a_demonstrative_before_a_noun_stays():
    check("(c / cat :mod (t / this))", "", "(c / cat :mod (t / this))")


def test_every_number_row():
    for row in read_table("numbers"):
        noun = "cats/NNS" if row["feature"] == "Plur" else "cat/NN"
        graph = convert("(c / cat~e.1)", f"{row['determiner'] or 'some'}/DT/det/1 {noun}").graph
        assert graph.value("c", "refer-number") == row["number"]


def test_number_goes_on_the_topmost_node_of_a_noun():
    check(
        "(p / person~e.0 :ARG0-of (b / bake-01~e.0))",
        "bakers/NNS",
        "(p / person :refer-number plural :ARG0-of (b / bake-01))",
    )


def test_counted_nouns_and_units_have_no_number():
    for graph in "(c / cat~e.0 :quant 3)", "(t / temporal-quantity :unit (d / day~e.0))":
        check(graph, "things/NNS", graph)


def test_a_table_can_mark_singular_nouns(tmp_path):
    (tmp_path / "numbers.tsv").write_text("feature\tnumber\tdeterminer\nSing\tsingular\ta\n")
    converter = Converter(tmp_path)
    for determiner, number in ("a", "singular"), ("the", None):
        sentence = words(f"{determiner}/DT/det/1 cat/NN")
        graph = converter.convert(decode_graph("(c / cat~e.1)"), sentence).graph
        assert graph.value("c", "refer-number") == number
