"""Telling cheaply whether anything in a tournament has changed."""

import hashlib
from collections.abc import Iterable

from sqlalchemy import bindparam, select

from scorekeeper.store.club.tournaments import StoredTournament
from scorekeeper.store.db.database import Database
from scorekeeper.store.db.prepared import Prepared
from scorekeeper.store.db.tables import GameRow, TableGameRow, TournamentRow

_REVISIONS = Prepared(
    select(TournamentRow.revision, GameRow.id, GameRow.revision)
    .select_from(TournamentRow)
    .outerjoin(TableGameRow, TableGameRow.tournament_id == TournamentRow.id)
    .outerjoin(GameRow, (GameRow.id == TableGameRow.game_id) & GameRow.deleted_at.is_(None))
    .where(TournamentRow.address == bindparam("address"))
)


def version_of(stored: StoredTournament) -> str:
    """It changes with the tournament, and with each of its games."""
    return _digest(stored.revision, ((game.id, game.revision) for game in stored.games.values()))


def version_at(database: Database, address: str) -> str | None:
    """The same, without loading the tournament."""
    rows = list(database.glance(_REVISIONS, address=address))
    games = ((game_id, revision) for _own, game_id, revision in rows if game_id is not None)
    return _digest(rows[0][0], games) if rows else None


def _digest(revision: int, games: Iterable[tuple[int, int]]) -> str:
    return hashlib.sha256(f"{revision} {sorted(games)}".encode()).hexdigest()[:16]
