"""Loading games, and appending to them."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import cached_property
from typing import Any

from sqlalchemy import Connection, Select, insert, select, update
from sqlalchemy.exc import IntegrityError

from scorekeeper.game.entries import Entry
from scorekeeper.game.game import Game
from scorekeeper.game.sheet import Sheet, replay
from scorekeeper.store.database import Database
from scorekeeper.store.encoding import decode_entry, decode_rules, encode_entry, encode_rules
from scorekeeper.store.tables import EntryRow, GameRow


class AlreadyTaken(Exception):
    """Another request has stored this address, or this entry's number, first."""


@dataclass(frozen=True)
class StoredGame:
    id: int
    address: str
    scorebook_id: int
    started_at: datetime
    game: Game

    @cached_property
    def sheet(self) -> Sheet:
        return replay(self.game)


def create(database: Database, scorebook_id: int, address: str, game: Game) -> None:
    """Keep a game that has no entries yet."""
    now = datetime.now(UTC)
    row = {
        "address": address,
        "scorebook_id": scorebook_id,
        "names": game.names,
        "first_dealer": game.first_dealer,
        "rules": encode_rules(game.rules),
        "started_at": now,
        "played_at": now,
        "finished": False,
    }
    try:
        with database.writing() as connection:
            connection.execute(insert(GameRow), row)
    except IntegrityError as error:
        raise AlreadyTaken from error


def append(database: Database, stored: StoredGame, entry: Entry) -> None:
    """Add an entry to the game as it was loaded, or fail if it has had another since."""
    game, now = stored.game.after(entry), datetime.now(UTC)
    # Replaying first means that an entry which can't be replayed is never kept.
    listing = {"finished": replay(game).finished, "played_at": now}
    row = {"game_id": stored.id, "sequence": game.sequence, "made_at": now, **encode_entry(entry)}
    try:
        with database.writing() as connection:
            connection.execute(insert(EntryRow), row)
            connection.execute(update(GameRow).where(GameRow.id == stored.id), listing)
    except IntegrityError as error:
        raise AlreadyTaken from error


def load(database: Database, address: str) -> StoredGame | None:
    found = _load(database, select(GameRow).where(GameRow.address == address))
    return found[0] if found else None


def latest(
    database: Database, scorebook_ids: Sequence[int], *, finished: bool, skip: int, most: int
) -> list[StoredGame]:
    """The games that were played last come first."""
    query = (
        select(GameRow)
        .where(GameRow.scorebook_id.in_(scorebook_ids), GameRow.finished == finished)
        .order_by(GameRow.played_at.desc(), GameRow.id.desc())
    )
    return _load(database, query.offset(skip).limit(most))


def _load(database: Database, query: Select[Any]) -> list[StoredGame]:
    with database.reading() as connection:
        return [
            StoredGame(
                row.id,
                row.address,
                row.scorebook_id,
                row.started_at,
                Game(
                    tuple(row.names),
                    row.first_dealer,
                    decode_rules(row.rules),
                    _entries(connection, row.id),
                ),
            )
            for row in connection.execute(query).all()
        ]


def _entries(connection: Connection, game_id: int) -> tuple[Entry, ...]:
    query = select(EntryRow.kind, EntryRow.details).where(EntryRow.game_id == game_id)
    rows = connection.execute(query.order_by(EntryRow.sequence))
    return tuple(decode_entry(kind, details) for kind, details in rows)
