"""Looking after games that are already kept: their details, their deletion, their players."""

from contextlib import suppress
from datetime import UTC, datetime, timedelta

from sqlalchemy import delete, select, update

from scorekeeper.game.entries import Rename
from scorekeeper.game.mishaps import allow
from scorekeeper.game.occasion import Occasion
from scorekeeper.game.result import Result, result_of
from scorekeeper.rules.players import likeness, tidy_name
from scorekeeper.rules.refusal import Refusal
from scorekeeper.store import games, results
from scorekeeper.store.database import Database
from scorekeeper.store.faults import Fault
from scorekeeper.store.games import StoredGame
from scorekeeper.store.results import PLAYER
from scorekeeper.store.tables import GameRow, ScorebookRow, TagRow

UNDO_DELETION_FOR = timedelta(days=30)


def describe(database: Database, stored: StoredGame, occasion: Occasion) -> None:
    with database.writing() as connection:
        games.touch(connection, stored.id)
        results.forget(connection, stored.id)
        connection.execute(update(GameRow).filter_by(id=stored.id).values(**vars(occasion)))
        results.keep(connection, stored.id, result_of(games.by_id(connection, stored.id).sheet))


def delete_game(database: Database, stored: StoredGame) -> None:
    with database.writing() as connection:
        games.touch(connection, stored.id)
        connection.execute(
            update(GameRow).filter_by(id=stored.id).values(deleted_at=datetime.now(UTC))
        )
        results.forget(connection, stored.id)


def bring_back(database: Database, scorebook_ids: list[int], address: str) -> bool:
    query = update(GameRow).where(
        GameRow.address == address, GameRow.scorebook_id.in_(scorebook_ids)
    )
    query = query.values(deleted_at=None, revision=GameRow.revision + 1)
    with database.writing() as connection:
        row = connection.execute(query.returning(GameRow.id, GameRow.result)).first()
        if row:
            results.keep(connection, row.id, Result.from_plain(row.result))
    return row is not None


def purge(database: Database) -> None:
    """Remove for good the games that were deleted long enough ago."""
    is_due = GameRow.deleted_at < datetime.now(UTC) - UNDO_DELETION_FOR
    with database.reading() as connection:
        due = connection.scalars(select(GameRow.id).where(is_due)).all()
    # This can wait, so a full disk needn't keep the server from starting.
    with suppress(Fault):
        for game_id in due:
            with database.writing() as connection:
                connection.execute(delete(GameRow).where(GameRow.id == game_id, is_due))


def erase(database: Database, scorebook_id: int) -> None:
    # A few games at a time, so that other tables' taps get their turn.
    with database.reading() as connection:
        ids = connection.scalars(select(GameRow.id).filter_by(scorebook_id=scorebook_id)).all()
    for first in range(0, len(ids), 20):
        with database.writing() as connection:
            connection.execute(delete(GameRow).where(GameRow.id.in_(ids[first : first + 20])))
    with database.writing() as connection:
        connection.execute(delete(ScorebookRow).filter_by(id=scorebook_id))


def rename(database: Database, scorebook_id: int, person: str, name: str) -> int:
    """Rename a player in each of their games, and say in how many. A known name merges the two."""
    name = tidy_name(name)
    theirs, namesakes = (_games_of(database, scorebook_id, who) for who in (person, likeness(name)))
    if likeness(name) != person and (both := [a for a in theirs if a in namesakes]):
        raise Refusal(
            f"They played in the same game as {name}, on {theirs[both[0]]}, "
            "so they can't be one person."
        )
    return sum(_rename_in(database, address, person, name) for address in theirs)


def rebuild(database: Database, everything: bool = False) -> int:
    """Make again, from the entries, the results that are missing, or all. Say how many."""
    query = select(GameRow.id) if everything else select(GameRow.id).where(GameRow.result.is_(None))
    with database.reading() as connection:
        ids = connection.scalars(query).all()
    for game_id in ids:
        with database.writing() as connection:
            games.touch(connection, game_id)
            sheet = games.by_id(connection, game_id).sheet
            connection.execute(
                update(GameRow).filter_by(id=game_id).values(finished=sheet.finished)
            )
            results.keep(connection, game_id, result_of(sheet))
    return len(ids)


def _games_of(database: Database, scorebook_id: int, person: str) -> dict[str, str]:
    query = (
        select(GameRow.address, GameRow.day)
        .join(TagRow)
        .where(results.tagged(scorebook_id, PLAYER, person))
    )
    with database.reading() as connection:
        return {row.address: str(row.day) for row in connection.execute(query)}


def _rename_in(database: Database, address: str, person: str, name: str) -> bool:
    while stored := games.load(database, address):
        names = stored.sheet.names
        player = next((p for p, known in enumerate(names) if likeness(known) == person), None)
        if player is None or names[player] == name:
            break
        try:
            games.append(database, stored, allow(stored.sheet, Rename(player, name)), is_play=False)
        except games.AlreadyTaken:
            continue
        return True
    return False
