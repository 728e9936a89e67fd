"""Kinds of input that have broken other parsers, through the shipped models."""

import unicodedata

import networkx
import penman
import pytest

from tests.formats.test_umr_writer import sentences_read_by_ancast
from umrparse.formats.inputs import read_input
from umrparse.formats.penman_text import encode_graph
from umrparse.formats.umr_reader import read_umr
from umrparse.formats.umr_writer import write_umr
from umrparse.validation import validate

URL = "https://example.org/~kim/a_(b).pdf#p2"


@pytest.fixture
def parse(pipeline):
    """Parse, and check that every sentence's graph is valid and reads back in other tools."""

    def checked(text, input_format="lines"):
        document = pipeline(read_input(text, input_format))
        written = write_umr(document)
        assert [problem for problem in validate(written) if problem.severity == "error"] == []
        assert read_umr(written).repairs == []
        for sentence in document.sentences:
            assert len(penman.decode(encode_graph(sentence.graph)).instances()) == len(
                sentence.graph.nodes
            )
        assert sentences_read_by_ancast(written) == len(document.sentences)
        return document

    return checked


def concepts(sentence):
    return [node.concept for node in sentence.graph.nodes.values()]


def constants(sentence):
    return [(a.value, a.quoted) for a in sentence.graph.attributes]


def test_mode_words_are_concepts(parse):
    [sentence] = parse("Quick action is imperative, and her face was expressive.").sentences
    assert not [a for a in sentence.graph.attributes if a.role == "mode"]
    assert {4, 10} <= {token + 1 for node in sentence.graph.nodes.values() for token in node.tokens}
    assert "imperative" in concepts(sentence)


def test_no_punctuation(parse):
    document = parse("buy now best prices Free shipping on all orders click here thanks", "text")
    assert {"buy-01", "click-01"} <= {c for s in document.sentences for c in concepts(s)}


@pytest.mark.parametrize("input_format", ["text", "lines"])
def test_a_url_is_one_unchanged_string(parse, input_format):
    sentence = parse(f'"Read it first… {URL}"', input_format).sentences[-1]
    assert sentence.words[-2:] == [URL, '"']
    assert (URL, True) in constants(sentence)


def test_no_white_space_inside_tokens_or_concepts(parse):
    [sentence] = parse("@helpdesk my order isn't here -- CALL ME 555\u00a0010\u00a00199").sentences
    assert sentence.words[-3:] == ["555", "010", "0199"]
    assert all(text.split() == [text] for text in sentence.words + concepts(sentence))


def test_no_bare_slash_or_colon(parse):
    [sentence] = parse("The shop is open 24/7 and the score was 3:1.").sentences
    bare = concepts(sentence) + [value for value, quoted in constants(sentence) if not quoted]
    assert not any("/" in text or ":" in text for text in bare)
    aligned = [*sentence.graph.nodes.values(), *sentence.graph.attributes]
    assert {"24/7", "3:1"} <= {sentence.words[token] for part in aligned for token in part.tokens}


def test_a_stray_quote_is_no_concept_and_no_string(parse):
    [sentence] = parse('Put the 2x4 board on the " shelf').sentences
    texts = concepts(sentence) + [value for value, _ in constants(sentence)]
    assert "shelf" in texts
    assert not any(mark in text for text in texts for mark in "\"'")


@pytest.mark.parametrize("input_format", ["text", "tokens"])
def test_quote_styles_give_one_graph(parse, input_format):
    styles = [("``", "''"), ("“", "”"), ('"', '"')]
    texts = (f"{start} We won , {end} the coach said ." for start, end in styles)
    graphs = {encode_graph(s.graph) for text in texts for s in parse(text, input_format).sentences}
    assert len(graphs) == 1


@pytest.mark.parametrize("form", ["NFC", "NFD"])
def test_names_offsets_and_variables(parse, form):
    text = unicodedata.normalize(form, "Zoë Šťastná met 王芳 in São Paulo 🙂 (briefly).")
    [sentence] = parse(text, "text").sentences
    assert {"Zoë", "Šťastná", "王芳", "São", "Paulo"} <= {value for value, _ in constants(sentence)}
    assert [
        unicodedata.normalize("NFC", text[t.start : t.end]) for t in sentence.tokens
    ] == sentence.words
    assert all(variable.isascii() for variable in sentence.graph.nodes)


def test_a_number_keeps_its_sign(parse):
    [sentence] = parse("It fell to -3.5 degrees.").sentences
    assert "-3.5" in [value for value, _ in constants(sentence)]


@pytest.mark.parametrize("input_format", ["lines", "tokens"])
def test_every_line_has_its_sentence(parse, input_format):
    document = parse("\nCats sleep\n\n***\n...\n# dogs bark\n\n\nBirds sing\n", input_format)
    assert ["".join(s.words) for s in document.sentences] == [
        "Catssleep",
        "***",
        "...",
        "#dogsbark",
        "Birdssing",
    ]
    assert "sing-01" in concepts(document.sentences[-1])
    assert document.sentences[1].fallbacks == ["no-concept-found"]


def test_text_is_no_role_and_no_special_token(parse):
    [sentence] = parse("The CARGO firm printed <s> and <mask> on the box.").sentences
    assert {"print-01", "box"} <= set(concepts(sentence))
    assert {"<s>", "<mask>"} <= set(sentence.words)
    assert not any(edge.role.startswith("ARGO") for edge in sentence.graph.edges)


def test_every_part_of_a_600_word_sentence_is_seen(parse):
    clauses = [f"{number} farmers sold some apples and" for number in range(101, 200)]
    [sentence] = parse(" ".join([*clauses, "the zebra finally ate an apricot"])).sentences
    assert len(sentence.tokens) == 600
    assert {"zebra", "apricot"} <= set(concepts(sentence))
    assert {str(number) for number in range(101, 200)} <= {
        value for value, _ in constants(sentence)
    }


def test_coreference_and_the_future(parse):
    text = "Mira likes trains. She is going to Lyon tomorrow. "
    text += "She will visit a museum when she reaches Lyon."
    sentences = parse(text, "text").sentences
    same = networkx.Graph(
        (r.first, r.second) for s in sentences for r in s.coref if r.label == "same-entity"
    )

    def nodes_of(*words):
        return {
            variable
            for sentence in sentences
            for variable, node in sentence.graph.nodes.items()
            if node.tokens and sentence.words[node.tokens[0]] in words
        }

    chains = list(networkx.connected_components(same))
    assert nodes_of("Mira", "She", "she") in chains
    assert nodes_of("Lyon") in chains
    [going] = nodes_of("going")
    assert ("document-creation-time", "after", going) in [
        (r.first, r.label, r.second) for r in sentences[1].temporal
    ]
