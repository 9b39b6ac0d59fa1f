"""Scorebooks, and the keys that open them."""

import secrets
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime

from sqlalchemy import ColumnElement, delete, insert, select, update
from sqlalchemy.exc import IntegrityError

from scorekeeper.store.database import Database
from scorekeeper.store.tables import GameRow, PassRow, ScorebookRow


@dataclass(frozen=True)
class Scorebook:
    id: int
    key: str


def new_key() -> str:
    return secrets.token_urlsafe(16)


def opened_by(database: Database, keys: Sequence[str]) -> list[Scorebook]:
    """The scorebooks that these keys open, in the keys' order."""
    found = _find(database, ScorebookRow.key.in_(keys)) if keys else []
    return sorted(found, key=lambda scorebook: keys.index(scorebook.key))


def create(database: Database, key: str) -> Scorebook:
    """Asking twice with one key gives one scorebook."""
    _insert_once(database, key, servers_own=None)
    return opened_by(database, [key])[0]


def servers_own(database: Database) -> Scorebook:
    _insert_once(database, new_key(), servers_own=True)
    return _find(database, ScorebookRow.servers_own.is_(True))[0]


def replace_key(database: Database, scorebook: Scorebook) -> Scorebook:
    """Shut out whoever has the old key, and with it any pencil or seat that it let them see."""
    renewed = Scorebook(scorebook.id, new_key())
    its_games = select(GameRow.id).filter_by(scorebook_id=scorebook.id)
    with database.writing() as connection:
        connection.execute(update(ScorebookRow).filter_by(id=scorebook.id).values(key=renewed.key))
        connection.execute(delete(PassRow).where(PassRow.game_id.in_(its_games)))
        playing = update(GameRow).filter_by(scorebook_id=scorebook.id, finished=False)
        connection.execute(playing.values(revision=GameRow.revision + 1))
    return renewed


def _insert_once(database: Database, key: str, servers_own: bool | None) -> None:
    row = {"key": key, "servers_own": servers_own, "created_at": datetime.now(UTC)}
    with suppress(IntegrityError), database.writing() as connection:
        connection.execute(insert(ScorebookRow), row)


def _find(database: Database, condition: ColumnElement[bool]) -> list[Scorebook]:
    with database.reading() as connection:
        rows = connection.execute(select(ScorebookRow.id, ScorebookRow.key).where(condition))
        return [Scorebook(*row) for row in rows]
