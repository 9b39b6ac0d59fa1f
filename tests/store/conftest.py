import pytest

from scorekeeper.store.database import Database
from scorekeeper.store.migrate import migrate


@pytest.fixture
def database(database_url):
    opened = Database(database_url)
    migrate(opened)
    yield opened
    opened.close()
