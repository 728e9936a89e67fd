import datetime
import io
import json
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPConnection

import pytest

from tests.exports.samples import mill
from umrparse.formats.json_format import read_json
from umrparse.formats.umr_writer import write_umr
from umrparse.limits import MAX_REQUEST_BYTES
from umrparse.viewer.server import create_app


@pytest.fixture
def client(parser):
    return create_app(parser).test_client()


def test_the_endpoint_answers_with_the_document(client, parser):
    answer = client.post("/api/parse", json={"text": "Hi.", "date": "2024-03-05", "id": "mill"})
    assert read_json(answer.text) == mill()
    [(document, date)] = parser.given
    assert (document.text, date) == ("Hi.", datetime.date(2024, 3, 5))


@pytest.mark.parametrize(
    ("name", "expected"), [("umr", "# :: snt3"), ("csv", '"Vera Lund"'), ("graphml", "<graphml")]
)
def test_other_formats(client, name, expected):
    assert expected in client.post("/api/parse", json={"text": "Hi.", "format": name}).text


def test_the_stages(client):
    stages = client.post("/api/parse", json={"text": "Hi.", "format": "stages"}).json
    first = stages["sentences"][0]
    assert first["candidates"][first["chosen"]] == "(f / flood-01)"
    assert (first["words"][1]["text"], first["rules"]) == ("storm", ["add-aspect"])
    lost = {"layer": "coref", "first": [0, 1], "label": "same-entity", "second": [1, 4]}
    assert stages["lost"] == [lost]
    assert read_json(json.dumps(stages["document"])).sentences == mill().sentences


@pytest.mark.parametrize(
    ("body", "status", "message"),
    [
        ("{", 400, "Invalid JSON"),
        ("[]", 400, "the request"),
        ("{}", 400, "text: Field required"),
        ('{"text": " "}', 400, "no text"),
        ('{"text": "Hi", "date": "5 March"}', 400, "date"),
        ('{"text": "Hi", "date": 0}', 400, "date"),
        ('{"text": "Hi", "format": "pdf"}', 400, "format"),
        ('{"text": "Hi", "input_format": "pdf"}', 400, "'pdf' is not one of"),
        ('{"text": "Hi", "data": "2024-03-05"}', 400, "data"),
        ('{"text": "refuse"}', 400, "line 1: the sentence is too long"),
        ('{"text": "crash"}', 500, "the parser failed"),
        pytest.param("x" * (MAX_REQUEST_BYTES + 1), 413, "use umrparse parse", id="large"),
    ],
)
def test_errors_are_json_and_the_server_goes_on(client, body, status, message):
    answer = client.post("/api/parse", data=body)
    assert answer.status_code == status
    assert message in answer.json["error"]
    assert client.post("/api/parse", json={"text": "Hi."}).status_code == 200


@pytest.mark.parametrize("path", ["/", "/api/parse"])
@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Host": "site.example"}, 400),
        ({"Host": "localhost.site.example", "Origin": "http://localhost.site.example"}, 400),
        ({"Origin": "http://site.example"}, 403),
        ({"Origin": "http://localhost:3000"}, 403),
        ({"Origin": "null"}, 403),
    ],
)
def test_other_sites_are_refused(client, parser, path, headers, status):
    assert client.post(path, json={"text": "Hi."}, headers=headers).status_code == status
    assert parser.given == []


def upload(client, data, name, **fields):
    return client.post("/", data={"file": (io.BytesIO(data), name), **fields})


def test_an_upload_is_read_by_its_extension(client, parser):
    data = write_umr(mill()).replace("\n", "\r\n").encode("utf-8-sig")
    assert upload(client, data, "mill.umr").status_code == 200
    assert parser.given[0][0].sentences[1].graph.root == "s2s"


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16", "utf-16-le"])
def test_an_upload_in_another_encoding_is_refused(client, encoding):
    answer = upload(client, "Zoë left.".encode(encoding), "a.txt")
    assert (answer.status_code, "a.txt: not UTF-8" in answer.text) == (400, True)


def test_neither_a_text_nor_a_file_is_dropped_for_the_other(client):
    answer = upload(client, b"One.", "a.txt", text="Two.")
    assert "both a text and a file" in answer.text
    assert "Two.</textarea>" in answer.text


def test_twenty_requests_at_once_take_turns(address, parser):
    def ask(number):
        connection = HTTPConnection(address.removeprefix("http://"), timeout=120)
        connection.request("POST", "/api/parse", json.dumps({"text": "Hi.", "id": str(number)}))
        answer = connection.getresponse().read().decode()
        connection.close()
        return read_json(answer).id

    with ThreadPoolExecutor(20) as pool:
        assert list(pool.map(ask, range(20))) == [str(number) for number in range(20)]
    assert not parser.overlapped
