"""A parser that takes no time, and does what a document's first word tells it to."""

import json
import logging
import os
import signal
import subprocess
import sys
import time
from dataclasses import replace
from pathlib import Path

from click.testing import CliRunner

from umrparse import Graph, InputError, ModelError, Node, Sentence, Token
from umrparse.cli import main
from umrparse.corpus import work
from umrparse.formats.json_format import read_json

ROOT = Path(__file__).parents[2]


def load(**settings):
    if settings["device"] == "none":
        raise ModelError("no such device")
    if settings["device"] == "download":
        logging.getLogger("umrparse.encoder").warning("Downloading the encoder, once.")
    documents_seen = []

    def parse(document, progress=None):
        documents_seen.append(document.id)
        words = document.sentences[0].words if document.sentences else document.text.split()
        _obey(words[0], Path(words[-1]))
        if words[0] == "WHO":
            words = [str(os.getpid()), str(len(documents_seen)), os.environ["OMP_NUM_THREADS"]]
        if progress:
            progress(1, 1)
        graph = Graph("s1t", {"s1t": Node("thing", (0,))})
        return replace(document, sentences=[Sentence([Token(word) for word in words], graph)])

    return parse


def _obey(order, path):
    if order == "REFUSE":
        raise InputError("sentence 1 is too long", "text", 4)
    if order == "BUG":
        raise KeyError("s1x")
    if order == "EDIT":
        path.write_text("corrected meanwhile")
    if order == "DIE" or (order == "DIE-ONCE" and not path.exists()):
        path.touch()
        os.kill(os.getpid(), signal.SIGKILL)
    if order == "HANG-ONCE" and not path.exists():
        path.write_text(str(os.getpid()))
        time.sleep(120)


def parse(*arguments, **options):
    """Run `umrparse parse` in this process. An unexpected exception fails the test."""
    return CliRunner().invoke(
        main, ["parse", *map(str, arguments)], catch_exceptions=False, **options
    )


def start(*arguments, **options):
    """Start `umrparse parse` as a process of its own."""
    code = "from tests.corpus import fakes; fakes.command_line()"
    return subprocess.Popen(
        [sys.executable, "-c", code, "parse", *map(str, arguments)],
        env=os.environ | {"PYTHONPATH": str(ROOT)},
        text=True,
        start_new_session=True,
        **{"stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | options,
    )


def command_line():
    work.load_pipeline = load
    signal.signal(signal.SIGINT, signal.default_int_handler)  # A background job ignores it.
    main()


def write_corpus(texts, path="news.jsonl"):
    records = (json.dumps({"id": name, "text": text}) for name, text in texts.items())
    Path(path).write_text("\n".join(records))
    return path


def outputs(folder="out"):
    paths = (path for path in Path(folder).rglob("[!.]*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_text() for path in paths}


def workers_of(json_outputs):
    """The process, its count of documents so far and its threads, from each WHO document."""
    return [read_json(text).sentences[0].words for text in json_outputs.values()]
