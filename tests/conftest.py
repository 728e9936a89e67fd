import pytest
from hypothesis import HealthCheck, settings

from training.paths import CORPORA

settings.register_profile(
    "seeded",
    derandomize=True,
    max_examples=50,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def corpora():
    if not CORPORA.is_dir():
        pytest.skip("needs the corpora: set UMRPARSE_CORPORA")
    return CORPORA


@pytest.fixture(scope="session")
def pipeline():
    from umrparse import Pipeline

    return Pipeline()
