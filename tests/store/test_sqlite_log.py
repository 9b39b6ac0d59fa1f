"""What was erased can't be read in any of SQLite's files."""

from contextlib import closing

import pytest

from scorekeeper.game.details import Details
from scorekeeper.store import deletion, game_upkeep, games, scorebooks
from scorekeeper.store.db.database import Database
from tests.playing import NAMES, new_game

pytestmark = pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)


@pytest.fixture
def scorebook(database):
    made = scorebooks.create(database, "the-scorebook-s-own-key")
    games.create(database, made.id, "a", new_game())
    stored = games.load(database, "a")
    game_upkeep.set_details(database, stored, Details(stored.details.day, "The Kings Arms", ""))
    return made


def readable(database):
    files = database.file.parent.glob(f"{database.file.name}*")
    content = b"".join(file.read_bytes() for file in files)
    secrets = (f'"{NAMES[0]}"', "The Kings Arms", "the-scorebook-s-own-key")
    return [secret for secret in secrets if secret.encode() in content]


def test_no_file_holds_an_erased_scorebooks_names(database, scorebook):
    assert len(readable(database)) == 3
    deletion.erase(database, scorebook.id)
    assert readable(database) == []


def test_a_reader_keeps_the_names_only_until_it_is_done(database, scorebook):
    with database.reading() as connection:
        connection.exec_driver_sql("SELECT count(*) FROM games").all()
        deletion.erase(database, scorebook.id)
        assert scorebooks.servers_own(database)
    assert readable(database) == []


def test_after_another_process_has_read_the_next_request_clears_the_names(
    database, database_url, scorebook
):
    with closing(Database(database_url)) as other, other.reading() as connection:
        connection.exec_driver_sql("SELECT count(*) FROM games").all()
        deletion.erase(database, scorebook.id)
    games.revision_of(database, "a")
    assert readable(database) == []
