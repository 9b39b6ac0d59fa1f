import pytest

from scorekeeper.store.database import Database
from scorekeeper.store.migrate import migrate


@pytest.fixture
def database(tmp_path):
    opened = Database(f"sqlite:///{tmp_path / 'games.sqlite'}")
    migrate(opened)
    yield opened
    opened.close()
