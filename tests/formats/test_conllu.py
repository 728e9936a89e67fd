import pytest
from hypothesis import given
from hypothesis import strategies as st

from umrparse import InputError
from umrparse.formats.conllu import read_conllu
from umrparse.formats.inputs import read_input

SAMPLE = """\
# newdoc id = first
# sent_id = a1
# text = I  won't go.
1|I|I|PRON|PRP|Case=Nom+Person=1|4|nsubj|_|_
2-3|won't|_|_|_|_|_|_|_|_
2|wo|will|AUX|MD|_|4|aux|_|_
3|n't|not|PART|RB|_|4|advmod|_|_
4|go|go|VERB|VB|_|0|root|_|SpaceAfter=No
4.1|go|go|VERB|VB|_|_|_|4:conj|_
5|.|.|PUNCT|.|_|4|punct|_|_

1-2|gonna|_|_|_|_|_|_|_|SpaceAfter=No
1|going|_|_|_|_|_|_|_|_
2|to|_|_|_|_|_|_|_|_
3|10 000|_|_|_|_|_|_|_|_
""".replace("|", "\t").replace("+", "|")


def places(document, number):
    return [(t.text, document.text[t.start : t.end]) for t in document.sentences[number].tokens]


def test_words_keep_their_ud_and_point_into_the_text():
    (document,) = read_conllu(SAMPLE)
    assert (document.id, document.text) == ("first", "I  won't go.\ngonna10 000")
    assert places(document, 0) == [(word, word) for word in ["I", "wo", "n't", "go", "."]]
    assert places(document, 1) == [("going", "gonna"), ("to", "gonna"), ("10_000", "10 000")]
    first = document.sentences[0]
    assert [token.head for token in first.tokens] == [3, 3, 3, None, 3]
    assert (first.tokens[0].feats, first.meta) == ({"Case": "Nom", "Person": "1"}, {"id": "a1"})
    assert not any(token.upos or token.deprel for token in document.sentences[1].tokens)


@pytest.mark.parametrize("line_end", ["\r\n", "\r", " \n", "\t\n", "\n\n", "\r\r\n"])
def test_line_ends_change_nothing(line_end):
    assert read_conllu("\ufeff" + SAMPLE.replace("\n", line_end)) == read_conllu(SAMPLE)


def test_a_text_comment_that_disagrees_is_ignored():
    assert read_conllu(SAMPLE.replace("I  won't", "Other"))[0].text.startswith("I won't go.\n")


def test_documents_are_never_merged():
    text = f"{SAMPLE}\n{SAMPLE.replace('first', 'second')}"
    assert [document.id for document in read_conllu(text)] == ["first", "second"]
    with pytest.raises(InputError, match="holds 2 documents"):
        read_input(text, "conllu")


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("1\tI\tI", "1 I I", "f:4: CoNLL-U has 10 columns"),
        ("4\tgo", "6\tgo", "f:8: expected word 4"),
        ("4\tnsubj", "9\tnsubj", "f:4: the head 9 is not a word"),
        ("4\tnsubj", "x\tnsubj", "f:4: the head 'x' is not"),
        ("0\troot", "1\troot", "f:8: the head 1 makes a cycle"),
        ("1-2\t", "1-7\t", "f:15: a multiword token runs past"),
    ],
)
def test_faults_are_named_with_their_line(old, new, message):
    with pytest.raises(InputError, match=message):
        read_conllu(SAMPLE.replace(old, new), "f")


@given(st.integers(0, len(SAMPLE)), st.integers(0, 12), st.text("\t\n019-._a", max_size=3))
def test_a_damaged_file_is_read_or_clearly_refused(start, length, inserted):
    try:
        (document,) = read_conllu(SAMPLE[:start] + inserted + SAMPLE[start + length :], "f")
    except InputError as error:
        assert error.line
    else:
        assert all(0 <= t.start < t.end <= len(document.text) for t in document.sentences[0].tokens)
