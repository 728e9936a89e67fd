import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.strategies import documents
from umrparse import InputError, limits
from umrparse.formats.inputs import INPUT_FORMATS, format_of, read_input
from umrparse.formats.outputs import render


def words(text, input_format):
    return [sentence.words for sentence in read_input(text, input_format).sentences]


def test_running_text_is_left_for_the_analyser():
    document = read_input("One.\r\nTwo.", "text")
    assert (document.sentences, document.text) == ([], "One.\r\nTwo.")


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r", "\n \n\u200b\n"])
@pytest.mark.parametrize("input_format", ["lines", "tokens"])
def test_every_line_with_text_is_one_sentence(line_end, input_format):
    text = line_end.join(["\ufeff***", "...", "# x", "It rained . We left"])
    expected = [["***"], ["..."], ["#", "x"], ["It", "rained", ".", "We", "left"]]
    assert words(text, input_format) == expected


def test_tokens_are_kept_and_lines_are_tokenised():
    text = "I won't\tcall\xa0555."
    assert words(text, "tokens") == [["I", "won't", "call", "555."]]
    assert words(text, "lines") == [["I", "wo", "n't", "call", "555", "."]]


@pytest.mark.parametrize(
    ("path", "expected"),
    [("a.TXT", "text"), ("a.CoNLLU", "conllu"), ("a.jsonl", "jsonl"), ("-", "text")],
)
def test_format_of(path, expected):
    assert format_of(path) == expected


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (" \u200b\n", "^f: there is no text"),
        ("a\r\n\r\n" + "x" * (limits.MAX_TOKEN_CHARACTERS + 1), "^f:3: more than 4,000 characters"),
        ("a\n" + "x " * (limits.MAX_SENTENCE_TOKENS + 1), "^f:2: sentence 2 has more than"),
        ("a\n" + "x-" * limits.MAX_SENTENCE_TOKENS + " x", "^f:2: sentence 2 has more than"),
        ("a\n" * (limits.MAX_DOCUMENT_SENTENCES + 1), "^f:50001: more than 50,000 sentences"),
        ("a " * limits.MAX_DOCUMENT_CHARACTERS, "^f: more than 5,000,000 characters"),
        ("a\n\ud83d", "^f:2: U\\+D83D is half"),
    ],
    ids=["empty", "token", "sentence", "words", "sentences", "characters", "surrogate"],
)
def test_refusals_name_the_file_and_line(text, message):
    with pytest.raises(InputError, match=message):
        read_input(text, "tokens", "f")


def test_endless_running_text_is_refused_before_any_model_sees_it():
    with pytest.raises(InputError, match="^f:2: more than 2,000 words without the end"):
        read_input("Fine.\n" + "word " * (limits.MAX_SENTENCE_TOKENS + 1), "text", "f")


@given(documents(), st.sampled_from(["umr", "json"]))
def test_outputs_read_back_as_input(document, name):
    assert words(render(document, name), name) == [s.words for s in document.sentences]


@given(st.text(), st.sampled_from(INPUT_FORMATS))
def test_any_text_is_read_or_clearly_refused(text, input_format):
    try:
        document = read_input(text, input_format, "f")
    except InputError as error:
        assert str(error).startswith("f:")
    else:
        assert document.sentences or document.text
