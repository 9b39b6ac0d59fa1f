from functools import partial

import pytest

from tests.phone.node import lay_out, run
from tests.web.conftest import app, database_url, empty_sqlite, phone, stranger  # noqa: F401


@pytest.fixture(scope="session")
def node(tmp_path_factory):
    return partial(run, lay_out(tmp_path_factory.mktemp("node")))
