"""A filled database of the release f793b96 gives the answers that the release gave."""

from contextlib import closing
from datetime import UTC, datetime, timedelta

import pytest

from scorekeeper.store.db.database import Database
from scorekeeper.store.db.engines import sqlite_at
from scorekeeper.store.db.migrate import migrate
from scorekeeper.web import create_app
from tests.formats import released
from tests.formats.released import DATED, UNDATED, cut_to, history, owner_of

RECORDED = released.recorded()


@pytest.fixture(params=["sqlite", "postgresql"])
def app(request, tmp_path):
    """The app, started on the release's tables and rows, so that it has to migrate them."""
    if request.param == "postgresql":
        database_url = request.getfixturevalue("postgresql_url")
    else:
        database_url = sqlite_at(tmp_path / "games.sqlite")
    sample = Database(sqlite_at(released.database_in(tmp_path)))
    with closing(sample), closing(Database(database_url)) as database:
        migrate(database, "0004")
        released.copy_rows(sample, database)
    started = create_app({"TESTING": True, "DATABASE_URL": database_url})
    with closing(started.extensions["database"]):
        yield started


on_sqlite = pytest.mark.parametrize("app", ["sqlite"], indirect=True)


def assert_answers(app, when):
    found, recorded = released.answers(owner_of(app)), RECORDED[when]
    assert cut_to(recorded, found) == recorded


def test_sheets_filters_and_statistics_are_the_release_s_before_and_after_playing_on(app):
    assert_answers(app, "as stored")
    released.play_on(app)
    assert_answers(app, "played on")


def test_a_bookmarked_filter_or_table_finds_the_same_games(app):
    owner = owner_of(app)
    filters, tables = RECORDED["bookmarked filters"], RECORDED["bookmarked tables"]
    assert {key: history(owner, f"rules={key}") for key in filters} == filters
    assert {link: owner.client.get(link).text for link in tables} == tables


@on_sqlite
def test_a_new_game_by_saved_rules_joins_the_old_ones_in_filters_and_points(app):
    owner = owner_of(app)
    filters, tables = released.rules_filters(owner), released.table_links(owner)
    [saved] = [
        option["value"]
        for option in owner.open("/games/new").html.select("[name=preset] option")
        if "Gran's rules" in option.text
    ]
    owner.send(owner.open(f"/games/new?preset={saved}"), player=["Ann", "Ben", "Cat"])
    released.play_out(owner)
    [key] = [key for key, games in RECORDED["bookmarked filters"].items() if len(games) == 10]
    assert sorted(history(owner, f"rules={key}")) == sorted(
        ["new", *RECORDED["bookmarked filters"][key]]
    )
    assert sorted(released.rules_filters(owner)) == sorted(filters)
    assert released.table_links(owner) == tables


@pytest.mark.parametrize(
    ("game", "is_new"), [(UNDATED, False), (DATED, True)], ids=["undated", "dated"]
)
def test_only_a_game_imported_without_a_date_matches_a_file_of_any_date(app, game, is_new):
    preview = released.preview_import(owner_of(app), game | {"date": "2020-01-01"})
    assert (preview.status, bool(preview.html.select("[name=keep]"))) == (200, is_new)


def test_a_game_that_was_deleted_long_ago_goes_for_good(tmp_path):
    path = released.database_in(tmp_path, deleted_at=datetime.now(UTC) - timedelta(days=31))
    app = create_app({"TESTING": True, "DATABASE_URL": sqlite_at(path)})
    with closing(app.extensions["database"]):
        owner = owner_of(app)
        assert not owner.open("/history/deleted").html.select("form[action$=undelete]")
        assert history(owner) == RECORDED["as stored"]["history"][""]
