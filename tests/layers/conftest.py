import pytest

from umrparse import ModelError, Pipeline
from umrparse.layers.results import OPTIONAL_LAYERS
from umrparse.layers.wordnet import open_wordnet


@pytest.fixture(scope="session")
def wordnet():
    try:
        return open_wordnet()
    except ModelError as error:
        pytest.skip(str(error))


@pytest.fixture(scope="session")
def layered(wordnet):
    return Pipeline(layers=OPTIONAL_LAYERS)
