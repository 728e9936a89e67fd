import os
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from umrparse.encoder.checkpoint import encoder_folder


@pytest.fixture
def empty_hub():
    """A hub on this machine that has no model, and keeps a list of what it was asked for."""
    requests = []

    class Handler(BaseHTTPRequestHandler):
        def do_HEAD(self):
            requests.append(self.path)
            self.send_error(404)

        do_GET = do_HEAD

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}", requests
        server.shutdown()


def parse(**settings):
    command = [sys.executable, "-m", "umrparse", "parse", "-"]
    return subprocess.run(
        command, input="It rains.", capture_output=True, text=True, env=os.environ | settings
    )


def test_a_failed_download_is_announced_and_ends_in_one_line(empty_hub, tmp_path):
    result = parse(HF_ENDPOINT=empty_hub[0], HF_HUB_CACHE=str(tmp_path))
    notice, error = result.stderr.splitlines()
    assert notice.startswith("Downloading the encoder")
    assert error.startswith("Error: could not download")
    assert (result.returncode, result.stdout) == (1, "")


def test_a_cached_encoder_needs_no_network(empty_hub):
    encoder_folder()
    address, requests = empty_hub
    result = parse(HF_ENDPOINT=address)
    assert (result.returncode, result.stderr, requests) == (0, "", [])
    assert "rain-01" in result.stdout
