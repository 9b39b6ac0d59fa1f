import pytest

from scorekeeper.web import create_app
from tests.web.phone import Phone


@pytest.fixture
def app(database_url):
    made = create_app({"TESTING": True, "DATABASE_URL": database_url})
    yield made
    made.extensions["database"].close()


@pytest.fixture
def phone(app):
    return Phone(app)


@pytest.fixture
def stranger(app):
    return Phone(app)
