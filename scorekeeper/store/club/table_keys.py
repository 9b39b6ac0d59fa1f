"""The keys on a tournament's table cards. Each gives the pencil of one table, in every round."""

from math import ceil

from sqlalchemy import Connection, insert, select

from scorekeeper.store.club.tournaments import StoredTournament
from scorekeeper.store.db.database import Database
from scorekeeper.store.db.tables import TableKeyRow, TournamentRow
from scorekeeper.store.scorebooks import new_key


def keys_of(database: Database, stored: StoredTournament) -> dict[int, str]:
    """By table: those that have been played at, and those that the next draw needs.

    A key is made when it is first asked for.
    """
    tournament = stored.tournament
    next_time = ceil(len(tournament.present) / tournament.most_at_a_table)
    numbers = range(1, max([next_time, *(len(one.tables) for one in tournament.rounds)]) + 1)
    keys = made_for(database, stored.id)
    if any(number not in keys for number in numbers):
        keys = _make_missing(database, stored.id, numbers)
    return {number: keys[number] for number in numbers}


def made_for(database: Database, tournament_id: int) -> dict[int, str]:
    """By table, the keys that have been asked for since the scorebook last got a new key."""
    with database.reading() as connection:
        return _all(connection, tournament_id)


def _make_missing(database: Database, tournament_id: int, numbers: range) -> dict[int, str]:
    with database.writing() as connection:
        # With the tournament locked, two who ask at once get the same keys.
        connection.execute(select(TournamentRow.id).filter_by(id=tournament_id).with_for_update())
        keys = _all(connection, tournament_id)
        for number in numbers:
            if number not in keys:
                keys[number] = new_key()
                row = {"tournament_id": tournament_id, "table_number": number, "key": keys[number]}
                connection.execute(insert(TableKeyRow), row)
    return keys


def _all(connection: Connection, tournament_id: int) -> dict[int, str]:
    query = select(TableKeyRow.table_number, TableKeyRow.key).filter_by(tournament_id=tournament_id)
    return {row.table_number: row.key for row in connection.execute(query)}
