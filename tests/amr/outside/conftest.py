import pytest


@pytest.fixture(scope="session")
def amrbart_folder(tmp_path_factory):
    from tests.amr.outside.tiny_models import save_amrbart

    folder = tmp_path_factory.mktemp("amrbart")
    save_amrbart(folder)
    return folder


@pytest.fixture(scope="session")
def amrlib_folder(tmp_path_factory):
    from tests.amr.outside.tiny_models import save_amrlib

    folder = tmp_path_factory.mktemp("amrlib")
    save_amrlib(folder, tmp_path_factory.mktemp("base"))
    return folder
