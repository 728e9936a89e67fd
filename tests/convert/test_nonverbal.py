import pytest

from tests.convert.cases import check, find

IS = "tea/NN/nsubj/3 is=be/VBZ/cop/3"
THERE_IS = "there/EX/expl/1 is=be/VBZ tea/NN/nsubj/1"


@pytest.mark.parametrize(
    ("predicate", "concept", "role"),
    [
        ("quite/RB/advmod/3 green/JJ", "have-mod-91", "ARG2"),
        ("a/DT/det/3 cure/NN", "have-role-91", "ARG3"),
        ("the/DT/det/3 cure/NN", "identity-91", "ARG2"),
        ("our/PRP$/nmod:poss/3 cure/NN", "identity-91", "ARG2"),
    ],
)
def test_a_copula_gets_a_predicate_by_the_phrase_after_it(predicate, concept, role):
    umr = f"(h / {concept} :ARG1 (t / tea) :{role} (x / cure) :aspect state)"
    graph = check("(x / cure~e.3 :domain (t / tea~e.0))", f"{IS} {predicate}", umr).graph
    assert graph.nodes[find(graph, concept)].tokens == (1,)


@pytest.mark.parametrize(
    "owner", ["(i / i~e.3 :domain t)", "(x / thing~e.3 :poss (i / i) :domain t)"]
)
def test_a_possessive_pronoun_gives_belong(owner):
    check(
        owner.replace(":domain t", ":domain (t / tea~e.0)"),
        f"{IS} all mine/PRP$",
        "(b / belong-91 :ARG1 (t / tea) :aspect state"
        " :ARG2 (p / person :refer-person 1st :refer-number singular))",
    )


def test_the_clause_takes_what_modifies_the_whole():
    conversion = check(
        "(p / possible-01 :ARG1 (c / cure~e.3 :domain (t / tea~e.0) :polarity - :time (n / now)"
        " :mod (a / also~e.2) :mod (o / old~e.4)))",
        f"{IS} also/RB/advmod/3 cure/NN old/JJ/amod/3",
        "(h / have-role-91 :ARG1 (t / tea) :ARG3 (c / cure :mod (o / old)) :polarity -"
        " :temporal (n / now) :mod (a / also) :aspect state)",
    )
    assert list(conversion.modal.values()) == ["neutral-negative"]


def test_a_negative_prefix_stays_on_its_word():
    check(
        "(f / fair~e.3 :polarity -~e.3 :domain (t / tea~e.0))",
        f"{IS} so unfair/JJ",
        "(h / have-mod-91 :ARG1 (t / tea) :ARG2 (f / fair :polarity -) :aspect state)",
    )


def test_an_attributive_domain_is_a_modifier():
    check("(t / tea :domain-of (g / green))", "", "(t / tea :mod (g / green))")


def test_a_quality_named_by_a_noun():
    check(
        "(g / green~e.1 :domain (t / tea~e.0))",
        "tea/NN/nmod:poss/1 greenness/NN",
        "(h / have-mod-91 :ARG1 (t / tea) :ARG2 (g / green) :aspect state)",
    )


@pytest.mark.parametrize(
    "amr",
    [
        "(t / tea~e.2 :location (p / pot) :polarity -)",
        "(b / be-located-at-91 :ARG1 (t / tea~e.2) :ARG2 (p / pot) :polarity -)",
    ],
)
def test_there_is(amr):
    umr = "(e / exist-91 :ARG1 (p / pot) :ARG2 (t / tea) :polarity - :aspect state)"
    graph = check(amr, THERE_IS, umr).graph
    assert graph.nodes[graph.root].tokens == (1,)
