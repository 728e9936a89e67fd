import socket
import sys
from types import SimpleNamespace

import pytest
from click.testing import CliRunner
from waitress.server import BaseWSGIServer

from umrparse.cli import main


@pytest.fixture
def settings(monkeypatch):
    given = {}
    monkeypatch.setitem(sys.modules, "umrparse.pipeline", SimpleNamespace(Pipeline=given.update))
    return given


def test_it_listens_on_loopback_with_the_chosen_pipeline(settings, monkeypatch):
    addresses = []

    def run(server):
        addresses.append(server.getsockname())
        server.task_dispatcher.shutdown()
        server.close()

    monkeypatch.setattr(BaseWSGIServer, "run", run)
    result = CliRunner().invoke(main, ["serve", "--port", "0", "--fast"])
    [(host, port)] = addresses
    assert (host, settings["fast"]) == ("127.0.0.1", True)
    assert f"http://127.0.0.1:{port}/" in result.stderr


def test_a_port_in_use(settings):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        result = CliRunner().invoke(main, ["serve", "--port", str(taken.getsockname()[1])])
    assert (result.exit_code, "choose another with --port" in result.stderr) == (1, True)
