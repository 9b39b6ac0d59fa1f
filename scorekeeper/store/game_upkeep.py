"""Changing what is stored beside a game's entries: its details and its result."""

from sqlalchemy import select, update

from scorekeeper.game.analysis.result import result_of
from scorekeeper.game.details import Details
from scorekeeper.store import former_keys, results
from scorekeeper.store.db.database import Database
from scorekeeper.store.db.tables import GameRow
from scorekeeper.store.games import StoredGame, archived, by_id, touch
from scorekeeper.store.identity import fingerprints

# The arrival of a game that was imported before arrivals were noted.
_NOT_NOTED = ""


def set_details(database: Database, stored: StoredGame, details: Details) -> None:
    with database.writing() as connection:
        touch(connection, stored.id)
        results.invalidate(connection, stored.id)
        row = update(GameRow).filter_by(id=stored.id)
        connection.execute(row.values(place=details.place, note=details.note))
        if details.day and details.day != stored.known_details.day:
            connection.execute(row.values(day=details.day, date_unknown=False, hides_day=False))
        results.save(connection, stored.id, result_of(by_id(connection, stored.id).sheet))


def rebuild_results(database: Database, everything: bool = False) -> int:
    """Make again, from the entries, the results that are missing, or all. Say how many."""
    query = select(GameRow.id) if everything else select(GameRow.id).where(GameRow.result.is_(None))
    with database.reading() as connection:
        ids = connection.scalars(query).all()
    for game_id in ids:
        with database.writing() as connection:
            touch(connection, game_id)
            stored = by_id(connection, game_id)
            row = update(GameRow).filter_by(id=game_id)
            connection.execute(row.values(finished=stored.sheet.finished))
            if stored.arrival == _NOT_NOTED:
                arrival = fingerprints.on_arrival(archived(stored)._replace(identity=None))
                connection.execute(row.values(arrival=arrival))
            result = result_of(stored.sheet)
            results.save(connection, game_id, result)
            former_keys.fill_in(connection, game_id, result)
    return len(ids)
