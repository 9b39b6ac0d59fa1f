"""The keys that rules had in the database's format 0004, which bookmarks may still hold.

The migration notes one game for each former key. When that game's result is made again, which
is before anything can change the game, it gives today's key.
"""

from sqlalchemy import Connection, select, update

from scorekeeper.game.analysis.result import Result
from scorekeeper.store.db.database import Database
from scorekeeper.store.db.tables import FormerKeyRow


def fill_in(connection: Connection, game_id: int, result: Result) -> None:
    for kind, key in (("rules", result.rules.key), ("points", result.points_key)):
        waiting = update(FormerKeyRow).filter_by(game_id=game_id, kind=kind, key=None)
        connection.execute(waiting.values(key=key))


def current(database: Database, key: str) -> str:
    """Today's key for a former one. Any other key comes back as it is."""
    if not key.isalnum():
        return key
    with database.reading() as connection:
        return connection.scalar(select(FormerKeyRow.key).filter_by(former=key)) or key
