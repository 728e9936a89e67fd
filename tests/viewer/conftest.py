import threading
import time
from dataclasses import replace

import pytest

from eval.browser import find_chromium, headless_chromium
from tests.exports.samples import mill, naming
from umrparse.errors import InputError
from umrparse.formats.penman_text import decode_graph
from umrparse.links import Link, Position
from umrparse.trace import SentenceTrace, Trace
from umrparse.viewer.server import create_server


class FakeParser:
    """Answers with a prepared trace, and notes what it was given and whether calls overlapped."""

    def __init__(self):
        self.given, self.busy, self.overlapped = [], False, False

    def trace(self, document, *, date):
        self.overlapped |= self.busy
        self.busy = True
        time.sleep(0.005)
        self.given.append((document, date))
        self.busy = False
        text = document.text or ""
        if text.startswith("refuse"):
            raise InputError("the sentence is too long", line=1)
        if text.startswith("crash"):
            raise RuntimeError("internal detail")
        if text.startswith("echo "):
            word = text.removeprefix("echo ")
            result = naming(word)
            [sentence] = result.sentences
            stage = SentenceTrace(sentence.tokens, {word: sentence.graph}, word, [word])
            return Trace([stage], [Link("modal", word, word, Position(0, 0))], [], result)
        result = replace(mill(), id=document.id)
        amrs = {"first": decode_graph("(s1s / rain-01)"), "second": decode_graph("(f / flood-01)")}
        stages = [
            SentenceTrace(
                [replace(t, upos="NOUN") for t in s.tokens], amrs, "second", ["add-aspect"]
            )
            for s in result.sentences
        ]
        lost = Link("coref", Position(0, 1), "same-entity", Position(1, 4))
        links = [Link("modal", "author", "full-affirmative", Position(0, 11)), lost]
        return Trace(stages, links, [lost], result)


@pytest.fixture
def parser():
    return FakeParser()


@pytest.fixture
def address(parser):
    server = create_server(parser, 0)
    thread = threading.Thread(target=server.run, daemon=True)
    thread.start()
    yield f"http://127.0.0.1:{server.getsockname()[1]}"
    server.task_dispatcher.shutdown()
    server.trigger.pull_trigger(lambda: server.asyncore.close_all(server._map))
    thread.join()


@pytest.fixture(scope="session")
def browser():
    if find_chromium() is None:
        pytest.skip("needs chromium on the PATH")
    with headless_chromium() as chromium:
        yield chromium


@pytest.fixture
def tab(browser):
    """Fails the test if a script throws, or if the page breaks its own security policy."""
    page = browser.new_page(viewport={"width": 1400, "height": 800})
    faults = []
    page.on("pageerror", faults.append)
    page.on("console", lambda note: "Content Security" in note.text and faults.append(note.text))
    yield page
    page.close()
    assert faults == []
