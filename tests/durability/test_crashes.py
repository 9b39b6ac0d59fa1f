"""A few crashes of each kind. With --long, 100 of the server and 20 of PostgreSQL.

Through each, some tables send forms and others the script's batches.
"""

import secrets
import time
from random import Random

import pytest

from scorekeeper.web.instance import sqlite_in
from tests.durability.tables import ScriptTables, Tables, recorded
from tests.server import Server

pytestmark = pytest.mark.slow


@pytest.fixture
def is_long(request):
    return request.config.getoption("--long")


def test_killing_the_server_loses_no_answered_tap_and_records_none_twice(server, is_long):
    random, kills = Random(1), 100 if is_long else 6
    with Tables(server) as tables, ScriptTables(server) as scripts:
        for _ in range(kills):
            time.sleep(random.uniform(0, 0.2))
            server.restart()
            tables.play_on()
            scripts.play_on()
    assert min(len(tables.failures), len(scripts.failures)) >= kills
    assert recorded(sqlite_in(server.instance), tables.answered) == tables.answered
    scripts.assert_all_is_in(sqlite_in(server.instance))
    print(f"{kills} kills. Forms: {tables}. Batches: {scripts}.")


def test_nor_does_restarting_postgresql_under_two_servers(own_postgresql, tmp_path, is_long):
    random, restarts = Random(1), 20 if is_long else 4
    url = own_postgresql.new_database()
    settings = {"DATABASE_URL": url, "SECRET_KEY": secrets.token_hex(16)}
    servers = [Server(tmp_path / name, **settings) for name in ("one", "other")]
    with servers[0], servers[1], Tables(*servers) as tables, ScriptTables(*servers) as scripts:
        for number in range(restarts):
            time.sleep(random.uniform(0, 0.3))
            own_postgresql.stop("immediate" if number % 2 else "fast")
            own_postgresql.start()
            tables.play_on(30)
            scripts.play_on(30)
    assert min(len(tables.failures), len(scripts.failures)) >= restarts
    assert all("The database can" in reply.text for reply in tables.failures + scripts.failures)
    assert recorded(url, tables.answered) == tables.answered
    scripts.assert_all_is_in(url)
    print(f"{restarts} restarts. Forms: {tables}. Batches: {scripts}.")
