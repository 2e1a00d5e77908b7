import shutil

import pytest

from tests.support.flights import record


@pytest.fixture(scope="session")
def battle_master(tmp_path_factory):
    return record(tmp_path_factory.mktemp("master") / "battle.a22", "battle", 20)


@pytest.fixture
def battle(battle_master, tmp_path):
    """Twenty seconds of `battle`, alone in the test's folder."""
    return shutil.copy(battle_master, tmp_path / "battle.a22")
