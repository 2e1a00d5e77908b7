import pytest

from tests.support.sorties import use_private_folders


@pytest.fixture
def folder(tmp_path, monkeypatch):
    return use_private_folders(monkeypatch, tmp_path)
