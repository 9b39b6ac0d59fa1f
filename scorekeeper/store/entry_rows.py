"""Writing a game's entries as rows, and reading them back."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any

from sqlalchemy import Connection, bindparam, insert, select

from scorekeeper.game.codec import decode_entry, encode_entry
from scorekeeper.game.entries import Entry
from scorekeeper.store.db.prepared import Prepared
from scorekeeper.store.db.tables import EntryRow

_ENTRIES = (
    select(EntryRow.kind, EntryRow.details, EntryRow.made_at)
    .where(EntryRow.game_id == bindparam("game"), EntryRow.sequence >= bindparam("first"))
    .order_by(EntryRow.sequence)
)
_ADD_ENTRY = Prepared(insert(EntryRow))


def add(
    connection: Connection,
    game_id: int,
    first: int,
    entries: Sequence[Entry],
    times: Sequence[datetime],
) -> None:
    """Write them one by one, which is the quickest way for the few of a tap."""
    for row in _rows(game_id, first, entries, times):
        _ADD_ENTRY.within(connection, **row)


def add_many(
    connection: Connection,
    game_id: int,
    first: int,
    entries: Sequence[Entry],
    times: Sequence[datetime],
) -> None:
    if entries:
        connection.execute(insert(EntryRow), _rows(game_id, first, entries, times))


def after(
    connection: Connection, game_id: int, known_times: Sequence[datetime]
) -> tuple[tuple[Entry, ...], tuple[datetime, ...]] | None:
    """The entries that follow the known ones, with their times. None if those have changed."""
    rows = connection.execute(_ENTRIES, {"game": game_id, "first": len(known_times)}).all()
    if known_times:
        # The last known entry is read again. After a restore, it may be another or none.
        if not rows or rows[0].made_at != known_times[-1]:
            return None
        rows = rows[1:]
    entries = tuple(decode_entry(row.kind, row.details) for row in rows)
    return entries, tuple(row.made_at for row in rows)


def _rows(
    game_id: int, first: int, entries: Sequence[Entry], times: Sequence[datetime]
) -> list[dict[str, Any]]:
    rows = []
    for sequence, (entry, time) in enumerate(zip(entries, times, strict=True), start=first):
        kind, details = encode_entry(entry)
        place = {"game_id": game_id, "sequence": sequence}
        rows.append({**place, "made_at": time, "kind": kind, "details": details})
    return rows
