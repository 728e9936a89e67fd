import pytest

from umrparse.syntax.analyser import Analyser


@pytest.fixture(scope="session")
def analyser():
    return Analyser()
