"""Keys to one game: the pencil, which keeps score, and seats, which bid for one player."""

from dataclasses import asdict, dataclass

from sqlalchemy import ColumnElement, Connection, delete, insert, select

from scorekeeper.store.db.database import Database
from scorekeeper.store.db.tables import PassRow
from scorekeeper.store.games import touch
from scorekeeper.store.scorebooks import new_key


@dataclass(frozen=True)
class Pass:
    key: str
    player: int | None
    """Whose seat it is, or None for the pencil."""
    from_owner: bool


def of(database: Database, game_id: int) -> list[Pass]:
    with database.reading() as connection:
        return _all(connection, game_id)


def give(database: Database, game_id: int, player: int | None, from_owner: bool) -> None:
    """Asking twice gives one pass."""
    with database.writing() as connection:
        touch(connection, game_id)
        if (player, from_owner) not in [
            (p.player, p.from_owner) for p in _all(connection, game_id)
        ]:
            row = asdict(Pass(new_key(), player, from_owner))
            connection.execute(insert(PassRow), {"game_id": game_id, **row})


def take_pencil_back(database: Database, game_id: int) -> None:
    """The seats that the pencil's holder gave out go with it: they have seen those keys."""
    _withdraw(database, game_id, PassRow.player.is_(None) | ~PassRow.from_owner)


def take_seat_back(database: Database, game_id: int, player: int) -> None:
    _withdraw(database, game_id, PassRow.player == player)


def _withdraw(database: Database, game_id: int, which: ColumnElement[bool]) -> None:
    with database.writing() as connection:
        touch(connection, game_id)
        connection.execute(delete(PassRow).where(PassRow.game_id == game_id, which))


def _all(connection: Connection, game_id: int) -> list[Pass]:
    query = select(PassRow.key, PassRow.player, PassRow.from_owner).filter_by(game_id=game_id)
    return [Pass(*row) for row in connection.execute(query)]
