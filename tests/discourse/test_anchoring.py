from hypothesis import given
from hypothesis import strategies as st

from tests.strategies import documents
from umrparse.discourse.anchoring import anchor
from umrparse.discourse.mentions import find_mentions
from umrparse.discourse.pronouns import settle_pronouns
from umrparse.document import AUTHOR, DOCUMENT_TIME, KEYWORDS, LAYERS, Relation, Sentence, Token
from umrparse.formats.penman_text import decode_graph
from umrparse.links import Link, Position
from umrparse.temporal_order import TemporalOrder


def sentence(text, graph):
    return Sentence([Token(word, upos="NOUN") for word in text.split()], decode_graph(graph))


def story():
    return [
        sentence(
            "teachers left Monday",
            """(l / leave-11~e.1 :aspect performance :ARG0 (p / person~e.0 :refer-number plural
                :ARG0-of (t / teach-01~e.0))
                :temporal (d / date-entity~e.2 :weekday (m / monday~e.2)))""",
        ),
        sentence(
            "they slept",
            """(s / sleep-01~e.1 :aspect activity
                :ARG0 (q / person~e.0 :refer-person 3rd :refer-number plural))""",
        ),
    ]


def anchored(sentences, links, open_layers=None):
    return anchor(
        sentences,
        list(map(find_mentions, sentences)),
        links,
        open_layers or [LAYERS] * len(sentences),
    )


def test_a_word_mentions_its_outermost_node():
    found = find_mentions(story()[0])
    assert (found.events, found.entities, found.times) == ({1: ["l"]}, {0: "p", 2: "d"}, {2: "d"})


def test_links_go_to_the_block_of_their_second_end():
    first, second = sentences = story()
    links = [
        Link("coref", Position(0, 0), "same-entity", Position(1, 0)),
        Link("temporal", Position(0, 2), "contained", Position(0, 1)),
        Link("modal", AUTHOR, "full-affirmative", Position(1, 1)),
    ]
    assert anchored(sentences, links) == []
    assert first.temporal == [Relation("d", "contained", "l")]
    assert second.coref == [Relation("p", "same-entity", "q")]
    assert second.modal == [
        Relation("root", "modal", AUTHOR),
        Relation(AUTHOR, "full-affirmative", "s"),
    ]


def test_a_link_without_a_node_is_reported():
    link = Link("temporal", DOCUMENT_TIME, "before", Position(1, 0))
    assert anchored(story(), [link]) == [link]


def test_a_given_triple_wins_over_a_link_that_contradicts_it():
    sentences = story()
    sentences[0].temporal = [Relation(DOCUMENT_TIME, "after", "l")]
    later = Link("temporal", Position(0, 1), "after", Position(1, 1))
    past = Link("temporal", DOCUMENT_TIME, "before", Position(1, 1))
    anchored(sentences, [later, past], [(), LAYERS])
    assert sentences[1].temporal == [Relation("l", "after", "s")]


def test_they_becomes_a_thing_after_things_unless_its_graph_was_given():
    link = Link("coref", Position(0, 0), "same-entity", Position(1, 0))
    for human, parsed, concept in ((0.9, {1}, "person"), (0.1, {1}, "thing"), (0.1, {0}, "person")):
        sentences = story()
        settle_pronouns(
            sentences, list(map(find_mentions, sentences)), [link], [[human] * 3] * 2, parsed
        )
        assert sentences[1].graph.nodes["q"].concept == concept


@given(documents(), st.data())
def test_any_temporal_links_leave_a_consistent_layer_on_known_nodes(document, data):
    sentences = [Sentence(s.tokens, s.graph) for s in document.sentences]
    places = st.sampled_from(
        [Position(n, i) for n, s in enumerate(sentences) for i in range(len(s.tokens))]
    )
    labels = st.sampled_from(["before", "after", "overlap", "contained"])
    links = st.builds(Link, st.just("temporal"), places | st.just(DOCUMENT_TIME), labels, places)
    anchored(sentences, data.draw(st.lists(links, max_size=30)))
    order, known = TemporalOrder(), KEYWORDS.union(*(s.graph.nodes for s in sentences))
    for own in sentences:
        for triple in own.temporal:
            assert triple.first in known
            assert triple.second in own.graph.nodes
            assert order.add(triple.first, triple.label, triple.second)
