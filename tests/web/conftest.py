"""An app for each test. It runs on SQLite, and on PostgreSQL too where the database matters."""

import shutil
from contextlib import closing

import pytest
from sqlalchemy import event

from scorekeeper.store.db.database import Database
from scorekeeper.store.db.engines import sqlite_at
from scorekeeper.store.db.migrate import migrate
from scorekeeper.web import create_app
from tests.web.phone import Phone

# Between them these send the site's kinds of query. A new one is marked `both_databases`.
ON_BOTH_DATABASES = {
    "test_a_backup_keeps_the_history_around_a_hidden_bid",
    "test_a_deleted_game_is_gone_everywhere_until_it_is_brought_back",
    "test_a_double_tap_on_start_makes_one_game_even_if_the_first_reply_is_lost",
    "test_a_games_details_are_checked_kept_and_shown",
    "test_a_key_link_opens_its_scorebook_and_costs_the_browser_none_it_had",
    "test_a_new_key_shuts_other_devices_out_and_keeps_this_one_in",
    "test_a_regular_group_starts_with_no_typing",
    "test_a_repeated_request_is_recorded_once",
    "test_a_scorebook_moves_to_another_server_once",
    "test_all_hands_are_one_csv_of_this_browsers_scorebook_only",
    "test_eight_different_taps_for_one_turn_record_one_entry",
    "test_erasing_takes_a_typed_word_and_leaves_other_scorebooks_alone",
    "test_names_match_regardless_of_case_and_spaces",
    "test_nothing_is_saved_before_the_preview_and_nothing_twice",
    "test_older_games_are_a_tap_away",
    "test_one_scorebooks_names_and_figures_never_appear_in_anothers_pages",
    "test_play_again_starts_one_new_game_with_the_deal_moved_on",
    "test_results_go_by_wins_then_average_place_which_always_has_two_decimals",
    "test_seats_that_the_pencils_holder_gave_go_back_with_the_pencil",
    "test_simultaneous_bids_from_every_seat_are_all_taken",
    "test_the_history_is_filtered_by_player_year_and_rules",
    "test_the_history_tells_every_entry_with_its_time",
    "test_two_spellings_are_merged_in_every_game_after_a_question",
    "test_two_who_played_each_other_cannot_be_merged",
}


def pytest_generate_tests(metafunc):
    is_marked = metafunc.definition.get_closest_marker("both_databases")
    if is_marked or metafunc.function.__name__ in ON_BOTH_DATABASES:
        metafunc.parametrize("database_url", ["sqlite", "postgresql"], indirect=True)


@pytest.fixture(scope="session")
def empty_sqlite(tmp_path_factory):
    file = tmp_path_factory.mktemp("empty") / "games.sqlite"
    with closing(Database(sqlite_at(file))) as database:
        migrate(database)
    return file


@pytest.fixture
def database_url(request, tmp_path, empty_sqlite):
    """A database with no games."""
    if getattr(request, "param", "sqlite") == "postgresql":
        return request.getfixturevalue("postgresql_url")
    return f"sqlite:///{shutil.copy(empty_sqlite, tmp_path)}"


@pytest.fixture
def app(database_url):
    made = create_app({"TESTING": True, "DATABASE_URL": database_url})
    with closing(made.extensions["database"]) as database:
        if database.is_sqlite:
            event.listen(database.engine, "connect", _do_not_wait_for_the_disk)
            database.close()  # The connection that is already open would still wait.
        yield made


def _do_not_wait_for_the_disk(connection, _record):
    connection.execute("PRAGMA synchronous = OFF")


@pytest.fixture
def phone(app):
    return Phone(app)


@pytest.fixture
def stranger(app):
    return Phone(app)
