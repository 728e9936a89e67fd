"""The local web application: a form, the viewer with every stage, and a JSON endpoint."""

import datetime
import json
import threading
from collections.abc import Callable
from pathlib import PurePath
from typing import Literal, Protocol

import waitress.server
from flask import Flask, Response, jsonify, request
from pydantic import BaseModel, ConfigDict, ValidationError
from werkzeug.exceptions import Forbidden, HTTPException, RequestEntityTooLarge

from umrparse.document import Document
from umrparse.errors import InputError, UmrparseError
from umrparse.exports.events import write_events_csv
from umrparse.exports.network import write_graphml
from umrparse.formats.inputs import INPUT_FORMATS, format_of, read_input
from umrparse.formats.json_format import write_json
from umrparse.formats.umr_writer import write_umr
from umrparse.limits import MAX_REQUEST_BYTES
from umrparse.trace import Trace
from umrparse.viewer.page import render_trace_page
from umrparse.viewer.rendering import render_template
from umrparse.viewer.stages import trace_data

HOST = "127.0.0.1"
_FORM_OVERHEAD_BYTES = 2_000
# Enough that the form still loads while 20 requests wait for the parser.
_THREADS = 24

_ANSWERS: dict[str, tuple[str, Callable[[Trace], str]]] = {
    "json": ("application/json", lambda trace: write_json(trace.document)),
    "umr": ("text/plain", lambda trace: write_umr(trace.document)),
    "csv": ("text/csv", lambda trace: write_events_csv(trace.document)),
    "graphml": ("application/xml", lambda trace: write_graphml(trace.document)),
    "stages": ("application/json", lambda trace: json.dumps(trace_data(trace))),
}


class Parser(Protocol):
    def trace(self, document: Document, /, *, date: datetime.date | None) -> Trace: ...


class _Job(BaseModel):
    model_config = ConfigDict(strict=True, extra="forbid")

    text: str
    input_format: str = "text"
    date: datetime.date | None = None
    id: str | None = None
    format: Literal["json", "umr", "csv", "graphml", "stages"] = "json"


def _uploaded_text(data: bytes, name: str) -> str:
    try:
        if b"\0" not in data:
            return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        pass
    raise InputError("not UTF-8 text: save it as UTF-8, or paste its text", name)


def _form_job() -> tuple[_Job, str | None]:
    """What the form asks for, and the name of its file."""
    # Browsers send each line break of a text box as CRLF.
    text = request.form.get("text", "").replace("\r\n", "\n")
    upload = request.files.get("file")
    name = upload.filename if upload else None
    if upload and name:
        if text.strip():
            raise InputError("there is both a text and a file: give only one")
        text = _uploaded_text(upload.read(), name)
    fields = {
        "text": text,
        "input_format": request.form.get("input_format") or format_of(name or ""),
        "date": request.form.get("date") or None,
        "id": PurePath(name).stem if name else None,
    }
    return _Job.model_validate(fields, strict=False), name


def _form(error: str = "", *, keep_input: bool = False) -> str:
    given = {
        name: request.form.get(name, "") if keep_input else ""
        for name in ("text", "input_format", "date")
    }
    return render_template(
        "form",
        error=error,
        given=given,
        input_formats=INPUT_FORMATS,
        max_bytes=MAX_REQUEST_BYTES - _FORM_OVERHEAD_BYTES,
    )


def _explain(error: Exception) -> tuple[str, int]:
    match error:
        case ValidationError():
            fault = error.errors()[0]
            return f"{'.'.join(map(str, fault['loc'])) or 'the request'}: {fault['msg']}", 400
        case InputError(source=None, line=int()):
            return f"line {error}", 400
        case RequestEntityTooLarge():
            return f"the request is over {MAX_REQUEST_BYTES:,} bytes: use umrparse parse", 413
        case HTTPException(code=500):
            return "the parser failed: the terminal that runs the server has the details", 500
        case HTTPException():
            return error.description or error.name, error.code or 400
    return str(error), 400 if isinstance(error, InputError) else 500


def _error_response(error: Exception) -> tuple[Response | str, int]:
    message, status = _explain(error)
    if request.path.startswith("/api/"):
        return jsonify(error=message), status
    was_read = not isinstance(error, HTTPException) or status == 500
    return _form(message, keep_input=was_read), status


def _refuse_other_sites() -> None:
    """Any page in the user's browser can send a request here, but cannot hide its origin."""
    own = f"http://{request.host}"
    if request.headers.get("Origin", own) != own:
        raise Forbidden("requests from other sites are refused")


def _add_headers(response: Response) -> Response:
    # The rest of the policy is in each page, so that a saved copy keeps it.
    response.headers["Content-Security-Policy"] = "frame-ancestors 'none'"
    response.headers["X-Content-Type-Options"] = "nosniff"
    response.headers["Cache-Control"] = "private, no-cache"
    return response


def create_app(parser: Parser) -> Flask:
    """The application keeps nothing between requests, and calls `parser` from one at a time."""
    app = Flask(__name__, static_folder=None)
    app.config.update(
        TRUSTED_HOSTS=[HOST, "localhost"],
        MAX_CONTENT_LENGTH=MAX_REQUEST_BYTES,
        MAX_FORM_MEMORY_SIZE=MAX_REQUEST_BYTES,
    )
    app.before_request(_refuse_other_sites)
    app.after_request(_add_headers)
    for kind in (UmrparseError, ValidationError, HTTPException):
        app.register_error_handler(kind, _error_response)
    turn = threading.Lock()

    def run(job: _Job, source: str | None = None) -> Trace:
        document = read_input(job.text, job.input_format, source)
        document.id = document.id or job.id
        with turn:
            return parser.trace(document, date=job.date)

    @app.get("/")
    def show_form() -> str:
        return _form()

    @app.post("/")
    def show_result() -> str:
        return render_trace_page(run(*_form_job()))

    @app.post("/api/parse")
    def answer() -> Response:
        job = _Job.model_validate_json(request.get_data())
        media_type, write = _ANSWERS[job.format]
        return Response(write(run(job)), mimetype=media_type)

    return app


def create_server(parser: Parser, port: int) -> waitress.server.BaseWSGIServer:
    """A server that already listens; `run` makes it answer. Port 0 takes any free port."""
    server = waitress.server.create_server(
        create_app(parser),
        host=HOST,
        port=port,
        threads=_THREADS,
        # Up to here the application refuses a request, with advice; past it, it is not even read.
        max_request_body_size=10 * MAX_REQUEST_BYTES,
    )
    assert isinstance(server, waitress.server.BaseWSGIServer), "there is one address"
    return server
