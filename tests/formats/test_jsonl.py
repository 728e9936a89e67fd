import datetime
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from umrparse import Document, InputError
from umrparse.formats import jsonl

GOOD = b'{"id": "a", "text": "Hi.", "date": "2024-03-01", "url": null}'
DOCUMENT = Document([], "Hi.", "a", datetime.date(2024, 3, 1))


def records(tmp_path, data, encoding=None):
    (path := tmp_path / "a.jsonl").write_bytes(data)
    return list(jsonl.read_records(path, encoding))


def test_byte_order_marks_crlf_and_empty_lines_change_nothing(tmp_path):
    assert records(tmp_path, b"\xef\xbb\xbf" + GOOD + b"\r\n\r\n" + GOOD) == [
        (1, DOCUMENT),
        (3, DOCUMENT),
    ]


def test_another_encoding_is_read_only_when_named(tmp_path):
    data = GOOD.decode().encode("utf-16")
    assert records(tmp_path, data, "utf-16") == [(1, DOCUMENT)]
    with pytest.raises(InputError, match="--encoding"):
        records(tmp_path, data)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        (b'{"text": "cut', "not JSON at column"),
        (b"[" * 9_000, "nested too deeply"),
        (b'{"body": "Hi."}', '"text"'),
        (b'{"text": " "}', "no text"),
        (b'{"text": "\\ud83d"}', "half of a character"),
        (b'{"text": "caf\xe9"}', "--encoding"),
        (b'{"text": "Hi.", "date": "01/02/2024"}', "YYYY-MM-DD"),
        (b'{"text": "Hi.", "id": [1]}', '"id" must be'),
        (b'{"text": "' + b"a " * 9_000 + b'"}', "more than 10,000 characters"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_line_costs_no_other(tmp_path, monkeypatch, line, message):
    monkeypatch.setattr(jsonl, "MAX_LINE_CHARACTERS", 10_000)
    first, (_, error), last = records(tmp_path, b"\n".join([GOOD, line, GOOD]))
    assert (first, last) == ((1, DOCUMENT), (3, DOCUMENT))
    assert (error.line, message in error.reason) == (2, True)


@given(st.text(), st.integers(), st.dates(), st.booleans())
def test_records_round_trip(text, number, date, escaped):
    record = {"id": number, "text": f"a{text}", "date": date.isoformat()}
    line = json.dumps(record, ensure_ascii=escaped)
    assert jsonl.read_record(line) == Document([], f"a{text}", str(number), date)
