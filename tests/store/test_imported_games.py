from datetime import date

import pytest

from scorekeeper.files.backup import read_backup, write_backup
from scorekeeper.game.archived_game import ArchivedGame
from scorekeeper.game.details import Details
from scorekeeper.game.game import Game
from scorekeeper.store import game_upkeep, games, imported_games, scorebooks
from tests.playing import hand, new_game

PLAYED = hand(new_game(2, schedule=(2,)), [2, 1], [2, 0])
GAME = Game(PLAYED.names, PLAYED.first_dealer, PLAYED.rules, PLAYED.entries)


def imported_on(database, day):
    scorebook = scorebooks.servers_own(database).id
    [imported] = imported_games.save(database, scorebook, [ArchivedGame(GAME, Details(day))])
    return games.load(database, imported.address)


def matches_another_day(database, scorebook_id):
    other = ArchivedGame(GAME, Details(date(2001, 2, 3)))
    return list(imported_games.preview(database, scorebook_id, [other])) != [None]


@pytest.mark.parametrize("day", [None, date(2020, 1, 1), date(2999, 1, 1)])
def test_only_a_game_without_a_date_matches_the_same_play_on_another_day(database, day):
    assert matches_another_day(database, imported_on(database, day).scorebook_id) == (day is None)


def test_a_date_becomes_known_when_somebody_changes_it(database):
    stored = imported_on(database, None)
    game_upkeep.set_details(database, stored, Details(stored.known_details.day, "At Gran's"))
    assert matches_another_day(database, stored.scorebook_id)
    game_upkeep.set_details(database, stored, Details(date(2020, 1, 1)))
    assert not matches_another_day(database, stored.scorebook_id)


@pytest.mark.parametrize("day", [None, date(2020, 1, 1)])
def test_a_backup_keeps_whether_the_date_is_known(database, day):
    stored = imported_on(database, day)
    archived = games.archived(stored)
    other = scorebooks.create(database, scorebooks.new_key()).id
    imported_games.save(database, other, read_backup(write_backup({}, [archived]))[1])
    assert matches_another_day(database, other) == (day is None)
