import penman
import pytest
from hypothesis import given
from hypothesis import strategies as st

from umrparse.formats.symbols import safe_concept, safe_string


@pytest.mark.parametrize(
    ("text", "concept"),
    [
        ("go-02", "go-02"),
        ("O'Clock", "oclock"),
        ("3:1", "num-3-1"),
        ("Café", "café"),
        ("❤️", "thing"),
    ],
)
def test_concepts(text, concept):
    assert safe_concept(text) == concept


@pytest.mark.parametrize("text", ["https://example.org/~kim/a_(b).pdf#p2", "Zoë Šťastná", "a\\b"])
def test_legal_strings_are_unchanged(text):
    assert safe_string(text) == text


@given(st.text() | st.text('\\" a'))
def test_any_text_becomes_legal_and_stays_so(text):
    concept, string = safe_concept(text), safe_string(text)
    triples = penman.decode(f'(x / {concept} :value "{string}")').triples
    assert triples == [("x", ":instance", concept), ("x", ":value", f'"{string}"')]
    assert (safe_concept(concept), safe_string(string)) == (concept, string)
    assert concept[0].isalpha()
    assert string
    assert '"' not in string
