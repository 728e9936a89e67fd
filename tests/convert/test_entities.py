from tests.convert.cases import convert, shipped
from umrparse.graph import Attribute, Edge, Graph, Node
from umrparse.tables import read_table


def named(kind, name):
    parts = [Attribute("n", f"op{n}", part, True) for n, part in enumerate(name.split(), 1)]
    amr = Graph("e", {"e": Node(kind), "n": Node("name")}, [Edge("e", "name", "n")], parts)
    return shipped().convert(amr, []).graph


def test_every_entity_type_changes_only_with_a_name():
    for row in read_table("entity-types"):
        assert named(row["amr"], "Xy").nodes["e"].concept == row["umr"]
    assert convert("(c / city)").graph.nodes["c"].concept == "city"


def test_an_entity_takes_the_tokens_of_its_name():
    for name in (
        '(n / name~e.2,3 :op1 "Port" :op2 "Ash")',
        '(n / name :op1 "Port"~e.2 :op2 "Ash"~e.3)',
    ):
        graph = convert(f"(c / city~e.0 :name {name})", "city of Port Ash").graph
        assert (graph.nodes["c"].tokens, graph.nodes["n"].tokens) == ((2, 3), ())


def test_every_well_known_name_gets_its_title():
    for row in read_table("wiki-known"):
        for name in filter(None, [row["title"].replace("_", " "), *row["names"].split(", ")]):
            assert named(row["type"], name).value("e", "wiki") == row["title"]


def test_every_listed_name_gets_its_title():
    for row in read_table("wiki-names"):
        assert named(row["type"], row["name"]).value("e", "wiki") == row["title"], row


def test_every_listed_kind_of_name_is_its_own_title():
    for row in read_table("wiki-kinds"):
        name = ["Upper", "Zed", "Vale"][: int(row["words"][0])]
        assert named(row["type"], " ".join(name)).value("e", "wiki") == "_".join(name)
        assert named(row["type"], " ".join(name).upper()).value("e", "wiki") is None


def test_an_unknown_name_gets_no_title():
    assert named("person", "Mira").value("e", "wiki") is None
    assert named("company", "France").value("e", "wiki") is None


def test_a_given_title_is_kept():
    for title in "Q142", "-":
        graph = convert(f'(c / country :wiki "{title}" :name (n / name :op1 "France"))').graph
        assert [a.value for a in graph.attributes if a.role == "wiki"] == [title]
