import pytest

from scorekeeper.store.db.database import Database
from scorekeeper.store.db.migrate import migrate


@pytest.fixture
def database(database_url):
    opened = Database(database_url)
    migrate(opened)
    yield opened
    opened.close()
