import pytest

from tests.corpus import fakes
from umrparse.corpus import identity, work


@pytest.fixture(autouse=True)
def scratch(tmp_path, monkeypatch):
    """Run in an empty folder, with the fake parser and a small stand-in for the package's files."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path / ".state"))
    monkeypatch.setattr(work, "load_pipeline", fakes.load)
    (package := tmp_path / ".package").mkdir()
    monkeypatch.setattr(identity, "PACKAGE", [package])
