from itertools import count

import pytest
from hypothesis import given

from tests.layers.samples import annotated
from tests.strategies import documents
from umrparse import Attribute, Document, Edge, Graph, InputError, Node, Sentence, Token
from umrparse.layers import relation_rules as rules
from umrparse.layers.relations import RelationFinder

FINDER = RelationFinder()
ADA = '(a / person~e.0 :name (n / name :op1 "Ada"))'
YORK = '(y / human-settlement~e.4 :name (n2 / name :op1 "York"))'


def triples(document, finder=FINDER):
    return [
        [(f.subject.name, f.label, f.object.name) for f in own] for own in finder.find(document)
    ]


def birth(extra="", **layers):
    graph = f"(b / bear-02~e.2 :ARG1 {ADA} :place {YORK} :aspect performance {extra})"
    return annotated(("Ada was born in York", graph), **layers)


def test_a_pronoun_takes_its_name_from_coreference_and_the_fact_stays_with_its_evidence():
    document = annotated(
        ("Ada sang", f"(s / sing-01~e.1 :ARG0 {ADA})"),
        ("She was born in York", f"(b / bear-02~e.2 :ARG1 (p / person~e.0) :place {YORK})"),
        coref=[("a", "p")],
    )
    first, (fact,) = FINDER.find(document)
    assert first == ()
    assert (fact.subject.name, fact.subject.variable, fact.subject.named) == ("Ada", "p", "a")
    assert (fact.property, fact.label, fact.object.name) == ("P19", "place of birth", "York")


@pytest.mark.parametrize(
    ("extra", "modal", "expected"),
    [
        ("", [], ("full-affirmative", "author")),
        (":polarity -", [], ("full-negative", "author")),
        (":polarity -", [("author", "full-affirmative", "b")], ("full-negative", "author")),
        ("", [("author", "neutral-affirmative", "b")], ("neutral-affirmative", "author")),
        ("", [("a", "full-affirmative", "b")], ("full-affirmative", "Ada")),
    ],
)
def test_modal_status(extra, modal, expected):
    ((fact,),) = FINDER.find(birth(extra, modal=modal))
    assert (fact.modal, fact.source) == expected


@pytest.mark.parametrize(("polarity", "found"), [("", 2), (":polarity -", 0)])
def test_a_copula_tells_what_a_name_is_unless_it_is_negated(polarity, found):
    graph = f"""(h / have-role-91~e.1 {polarity}
        :ARG1 (w / thing~e.0 :name (n3 / name :op1 "Rain"))
        :ARG3 (l / album~e.3 :possessor (a / person~e.5 :name (n / name :op1 "Ada"))))"""
    expected = [("Rain", "performer", "Ada"), ("Ada", "notable work", "Rain")]
    assert triples(annotated(("Rain is an album by Ada", graph))) == [expected[:found]]


def test_each_conjunct_has_the_fact():
    bob = '(o / person~e.2 :name (n3 / name :op1 "Bob"))'
    graph = f"(b / bear-02~e.3 :ARG1 (c / and :op1 {ADA} :op2 {bob}) :place {YORK})"
    (found,) = triples(annotated(("Ada and Bob born York", graph)))
    assert [subject for subject, _, _ in found] == ["Ada", "Bob"]


def shown(rule):
    """A sentence that has the rule's path, with a name or date on each node."""
    numbers, words, graph = count(), [], Graph("v0", {})

    def add():
        variable = f"v{next(numbers)}"
        graph.nodes[variable] = Node("thing", (len(words),))
        graph.nodes[f"{variable}n"] = Node("name")
        graph.edges.append(Edge(variable, "name", f"{variable}n"))
        graph.attributes.append(Attribute(f"{variable}n", "op1", variable, True))
        graph.attributes.append(Attribute(variable, "year", str(1900 + len(words))))
        words.append(variable)
        return variable

    path = [add()]
    for step in rule.steps:
        match step:
            case rules.Test(concepts, True, _):
                graph.nodes[path[-1]] = Node(min(concepts), graph.nodes[path[-1]].tokens)
            case rules.Follow((role, *_)):
                path.append(add())
                ends = path[:-3:-1] if role.endswith("-of") else path[-2:]
                graph.edges.append(Edge(ends[0], role.removesuffix("-of"), ends[1]))
            case rules.Skip((run, *_)):
                words += run
                path.append(add())
            case rules.Back():
                path.pop()
    return Document([Sentence([Token(word) for word in words], graph)])


@pytest.mark.parametrize("rule", rules.read_rules(None))
def test_every_rule_can_fire(rule):
    (facts,) = FINDER.find(shown(rule))
    assert {*rule.forward, *rule.backward} <= {fact.property for fact in facts}


@given(documents())
def test_facts_join_nodes_of_their_own_sentence(document):
    found = FINDER.find(document)
    assert len(found) == len(document.sentences)
    for sentence, facts in zip(document.sentences, found, strict=True):
        for fact in facts:
            assert {fact.subject.variable, fact.object.variable} <= sentence.graph.nodes.keys()


def own_rules(folder, row):
    (folder / "relations.tsv").write_text(f"forward\tbackward\tpath\n{row}\n", encoding="utf-8")
    return RelationFinder(folder)


def test_own_rules_replace_the_shipped_ones(tmp_path):
    finder = own_rules(tmp_path, 'P20\t\tPERSON "was born in" [TOWN]')
    assert triples(birth(), finder) == [[("Ada", "place of death", "York")]]


def test_a_rule_that_goes_by_words_has_the_modal_status_of_their_event(tmp_path):
    finder = own_rules(tmp_path, 'P19\t\tPERSON "was born in" [TOWN]')
    ((fact,),) = finder.find(birth(modal=[("author", "neutral-affirmative", "b")]))
    assert fact.modal == "neutral-affirmative"


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("P19\t\tPERSN :place [TOWN]", "'PERSN' is neither"),
        ("P19\t\tPERSON :place TOWN", "one object"),
        ("P0\t\tPERSON :place [TOWN]", "'P0' is not in"),
        ("\t\tPERSON :place [TOWN]", "no property"),
        ('P19\t\tPERSON "born [TOWN]', "is neither"),
    ],
)
def test_a_bad_rule_is_refused_with_its_line(tmp_path, row, message):
    with pytest.raises(InputError, match=f"relations.tsv:2: .*{message}"):
        own_rules(tmp_path, row)
