"""Renaming and merging the people of a scorebook."""

from datetime import date

from sqlalchemy import select

from scorekeeper.game.checks.mishaps import allow
from scorekeeper.game.entries import Rename
from scorekeeper.language import formats
from scorekeeper.language.messages import _
from scorekeeper.rules.players import likeness, tidy_name
from scorekeeper.rules.refusal import Refusal
from scorekeeper.store import games, results
from scorekeeper.store.db.database import Database
from scorekeeper.store.db.tables import GameRow, TagRow
from scorekeeper.store.results import PLAYER


def rename(database: Database, scorebook_id: int, person: str, name: str) -> int:
    """Rename a player in each of their games, and say in how many. A known name merges the two."""
    name = tidy_name(name)
    theirs = _games_of(database, scorebook_id, person)
    if likeness(name) != person:
        namesakes = _games_of(database, scorebook_id, likeness(name))
        if shared := [address for address in theirs if address in namesakes]:
            raise Refusal(
                _(
                    "They played in the same game as {name}, on {day}, "
                    "so they can't be one person.",
                    name=name,
                    day=formats.day(theirs[shared[0]]),
                )
            )
    return sum(_rename_in(database, address, person, name) for address in theirs)


def _games_of(database: Database, scorebook_id: int, person: str) -> dict[str, date]:
    """The day of each of their games, by its address."""
    query = (
        select(GameRow.address, GameRow.day)
        .join(TagRow)
        .where(results.tagged(scorebook_id, PLAYER, person))
    )
    with database.reading() as connection:
        return {row.address: row.day for row in connection.execute(query)}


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
