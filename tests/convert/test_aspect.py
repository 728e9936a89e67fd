import pytest

from tests.convert.cases import convert
from umrparse.tables import read_table

CUE_SENTENCES = {
    "verb": "{}/VBD",
    "adverb": "zip/VBD {}/RB/advmod/0",
    "auxiliary": "zip/VB {}/MD/aux/0",
    "governor": "zip/VB/xcomp/1 {}/VBD",
    "preposition": "zip/VBD {}/IN/case/2 lake/NN/obl/0",
}


def aspect(sentence, amr="(x / zip-77~e.0)", tagged=None):
    return convert(amr, sentence, tagged).graph.value("x", "aspect")


def test_every_cue():
    for row in read_table("aspect-cues"):
        for lemma in row["lemmas"].split():
            assert aspect(CUE_SENTENCES[row["cue"]].format(lemma)) == row["aspect"], lemma


def test_every_event_concept():
    for row in read_table("event-concepts"):
        concept = row["concept"]
        word = f"{concept[:-3]}zz/" + {"NOUN": "NN/obj", "VERB": "VBD"}[row["upos"]]
        assert aspect(word, f"(t / top :mod (x / {concept}~e.0))") == row["aspect"], row


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        ("zipped/VBD", "performance"),
        ("zipping/VBG was=be/VBD/aux/0", "activity"),
        ("zip/VBP cats/NNS/nsubj/0", "habitual"),
        ("zippy/JJ is=be/VBZ/cop/0", "state"),
        ("zipping/NN", "process"),
        ("zipped/VBD it/PRP/obj/0 along/IN/case/3 lake/NN/obl/0", "performance"),
    ],
)
def test_grammatical_form(sentence, expected):
    assert aspect(sentence) == expected


def test_a_duration_makes_an_endeavor():
    assert aspect("zipped/VBD", "(x / zip-77~e.0 :duration (h / hour))") == "endeavor"


def test_modifiers_are_no_events():
    for word in "zippy/JJ/amod", "zipping/VBG/compound", "zipper/NN/nsubj":
        assert aspect(word, "(c / cat :ARG0-of (x / zip-77~e.0))") is None


def test_the_tagger_decides_what_grammar_leaves_open():
    noun = "(t / top :mod (x / gale~e.0))"
    assert aspect("gale/NN", noun, {0: {"none": 0.4, "process": 0.35, "state": 0.25}}) == "process"
    assert aspect("gale/NN", noun, {0: {"none": 0.7, "process": 0.3}}) is None


def test_a_finite_verb_is_an_event_whatever_the_tagger_says():
    assert aspect("zipped/VBD", tagged={0: {"none": 0.9, "endeavor": 0.1}}) == "endeavor"


def test_a_word_has_one_event_and_a_connective_none():
    tagged = dict.fromkeys((0, 1), {"none": 0.0, "activity": 1.0})
    amr = "(c / contrast-01~e.1 :ARG2 (t / thing~e.0 :ARG1-of (x / zip-77~e.0)))"
    graph = convert(amr, "zips/NN but", tagged).graph
    assert [a.source for a in graph.attributes if a.role == "aspect"] == ["x"]


def test_the_event_of_a_copular_clause_is_its_abstract_predicate_alone():
    amr = "(p / person~e.1 :ARG0-of (b / bake-01~e.1) :domain (c / cat))"
    graph = convert(amr, "is=be/VBZ/cop/1 baker/NN", {1: {"state": 1.0}}).graph
    assert [a.source for a in graph.attributes if a.role == "aspect"] == [graph.root]


def test_a_given_aspect_is_kept():
    assert aspect("zipped/VBD", "(x / zip-77~e.0 :aspect inceptive)") == "inceptive"
