from tests.convert.cases import check, convert
from umrparse.tables import read_table


def test_every_concept_is_renamed_with_its_arguments():
    for row in read_table("concepts"):
        assert convert(f"(x / {row['amr']})").graph.nodes["x"].concept == row["umr"]
        for shift in row["arguments"].split():
            old, new = shift.split(">")
            assert convert(f"(x / {row['amr']} :{old} (a / cat))").graph.child("x", new) == "a"


def test_a_concept_stays_for_its_own_word():
    for row in read_table("concepts"):
        for stem in row["unless"].split():
            graph = convert(f"(x / {row['amr']}~e.0)", f"{stem}s").graph
            assert graph.nodes["x"].concept == row["amr"]


def test_a_title_shifts_its_arguments_and_is_no_event():
    check(
        "(p / person~e.0 :ARG0-of (h / have-org-role-91~e.0 :ARG1 (c / club) :ARG2 (t / chair)))",
        "chair/NN",
        "(p / person :ARG1-of (h / have-org-role-92 :ARG2 (c / club) :ARG3 (t / chair)))",
    )


def test_every_degree_word_becomes_a_constant():
    for row in read_table("degrees"):
        check(f"(t / tall :degree (d / {row['amr']}))", "", f"(t / tall :degree {row['degree']})")


def test_stacked_degree_words_give_one_constant():
    check("(t / tall :degree (m / much :degree (v / very)))", "", "(t / tall :degree intensifier)")


def test_a_degree_word_stays_if_it_is_negated_or_in_another_role():
    for graph in "(t / tall :degree (v / very :polarity -))", "(t / tea :quant (m / much))":
        check(graph, "", graph)
