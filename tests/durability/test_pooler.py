"""Behind PgBouncer in transaction mode, where each transaction may get another session."""

from contextlib import closing

import psycopg
import pytest

from scorekeeper.store.db.database import Database
from tests.durability.test_faults import playing
from tests.postgresql import PgBouncer
from tests.server import Server

pytestmark = pytest.mark.slow

SETTINGS = "SELECT current_setting('synchronous_commit'), current_setting('lock_timeout')"


@pytest.fixture
def pooled_url(postgresql, postgresql_url):
    name = postgresql_url.rpartition("/")[2]
    postgresql.execute(f"ALTER DATABASE {name} SET synchronous_commit = off")
    with PgBouncer(postgresql) as pooler:
        url = pooler.in_front_of(postgresql_url)
        # Two transactions at once make it open two sessions, which it then hands out in turn.
        with psycopg.connect(url) as one, psycopg.connect(url) as other:
            one.execute("SELECT 1")
            other.execute("SELECT 1")
        yield url


def test_games_are_played_and_every_page_opens(tmp_path, pooled_url):
    with Server(tmp_path / "instance", DATABASE_URL=pooled_url) as server:
        for _game in range(8):
            wire = playing(server)
            assert wire.tap({"bid": 2}).status == 200
            assert wire.game_file()["hands"][0]["bids"] == [1, 2, None, None]
            for path in ("/", "/health", "/stats", "/scorebook/backup", f"{wire.address}/sheet"):
                assert wire.ask(path).status == 200, server.log


def test_every_transaction_has_our_settings_and_leaves_none_to_other_programs(pooled_url):
    with closing(Database(pooled_url)) as database:
        for _turn in range(4):
            with database.writing() as connection:
                assert tuple(connection.exec_driver_sql(SETTINGS).one()) == ("on", "5s")
    with psycopg.connect(pooled_url, autocommit=True) as other:
        assert {other.execute(SETTINGS).fetchone() for _turn in range(4)} == {("off", "0")}
