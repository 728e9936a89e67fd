import importlib.util
import socket
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest

from tests.corpus.fakes import ROOT, outputs, parse, start, workers_of, write_corpus

needs_ray = pytest.mark.skipif(
    not importlib.util.find_spec("ray"), reason="needs Ray: pip install 'umrparse[ray]'"
)
# Even with the dashboard and usage reports off, Ray's API server asks cloud metadata services
# where it is running. This cluster does without that server.
HEAD = """
import sys, ray, ray._private.node
ray._private.node.Node.start_api_server = lambda *args, **options: None
context = ray.init(
    "local", num_cpus=2, num_gpus=0, resources={"TPU": 0}, include_dashboard=False,
    object_store_memory=100_000_000, _node_ip_address="127.0.0.1", _temp_dir=sys.argv[1],
)
print(context.address_info["gcs_address"], flush=True)
sys.stdin.read()
ray.shutdown()
"""


@pytest.fixture
def cluster(monkeypatch):
    """A real cluster on loopback. Web requests go to a socket that must stay idle."""
    with socket.create_server(("127.0.0.1", 0)) as proxy, tempfile.TemporaryDirectory() as folder:
        for name in ("http_proxy", "https_proxy"):
            monkeypatch.setenv(name, f"http://127.0.0.1:{proxy.getsockname()[1]}")
        monkeypatch.setenv("no_proxy", "127.0.0.1,localhost")
        monkeypatch.setenv("HOME", folder)
        monkeypatch.setenv("RAY_USAGE_STATS_ENABLED", "0")
        monkeypatch.setenv("RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER", "0")  # Loopback, on any system.
        monkeypatch.setenv("PYTHONPATH", str(ROOT))
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        with subprocess.Popen([sys.executable, "-c", HEAD, folder], text=True, **pipes) as head:
            address = head.stdout.readline().strip()
            assert address.startswith("127.0.0.1:")
            yield address
        proxy.setblocking(False)
        with pytest.raises(BlockingIOError):
            proxy.accept()


@needs_ray
def test_a_cluster_gives_the_same_files_although_workers_are_killed(cluster):
    texts = {f"d{number}": f"Story {number}" for number in range(6)}
    texts |= {"once": f"DIE-ONCE {Path('mark').absolute()}", "bad": "BUG"}
    texts |= {"always": f"DIE {Path('other').absolute()}", "last": "End"}
    process = start(write_corpus(texts), "-o", "out", "--ray", cluster)
    stdout, stderr = process.communicate(timeout=300)
    assert (process.returncode, stdout) == (1, "")
    assert "8 parsed, 2 failed:" in stderr
    assert "(id always): the worker died" in stderr
    assert Path("mark").exists()
    del texts["always"]
    parse(write_corpus(texts), "-o", "local")
    assert outputs() == outputs("local")

    corpus = write_corpus({f"w{number}": "WHO" for number in range(12)})
    start(corpus, "-o", "who", "--ray", cluster, "--format", "json").communicate(timeout=300)
    reports = workers_of(outputs("who"))
    assert len({(pid, count) for pid, count, _ in reports}) == 12
    assert len({pid for pid, _, _ in reports}) <= 4


@needs_ray
def test_an_address_without_a_cluster_is_refused_at_once():
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        for address in (f"127.0.0.1:{unused.getsockname()[1]}", "local"):
            result = parse(write_corpus({"a": "One"}), "-o", "out", "--ray", address)
            assert result.stderr.startswith(f"Error: cannot reach Ray at {address}: ")


def test_without_ray_the_message_names_the_extra(monkeypatch):
    monkeypatch.setitem(sys.modules, "ray", None)
    assert "umrparse[ray]" in parse(write_corpus({"a": "One"}), "-o", "out", "--ray", "auto").stderr
