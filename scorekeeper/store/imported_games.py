"""Storing the games from a file, except those that the scorebook already has."""

import json
import secrets
from collections.abc import Iterable, Iterator
from datetime import UTC, date, datetime, time
from hashlib import sha256
from itertools import islice
from typing import NamedTuple

from sqlalchemy import Connection, select

from scorekeeper.game.archived_game import ArchivedGame, People
from scorekeeper.game.game import Game
from scorekeeper.game.record import Record
from scorekeeper.rules.house import Agreement
from scorekeeper.rules.players import likeness
from scorekeeper.store import games, saved_rules
from scorekeeper.store.db.database import Database
from scorekeeper.store.db.tables import ScorebookRow
from scorekeeper.store.identity import spellings

# A transaction holds up every other table's taps, so each takes only a few games.
_AT_A_TIME = 5


class Imported(NamedTuple):
    address: str
    is_new: bool


def contents(
    database: Database, scorebook_id: int
) -> tuple[dict[str, Agreement], Iterator[ArchivedGame], People]:
    """All that a scorebook's backup holds: its saved rules, games and people."""
    saved = {one.name: one.agreement for one in saved_rules.of(database, scorebook_id)}
    with database.reading() as connection:
        people = spellings.load(connection, scorebook_id).by_person()
    return saved, map(games.archived, games.each_of(database, scorebook_id)), people


def keep(
    database: Database,
    scorebook_id: int,
    games_in_file: Iterable[ArchivedGame],
    people: People | None = None,
) -> list[Imported]:
    """Store the games that are new. If this is cut short, doing it again stores the rest."""
    index, imported = _GameIndex(scorebook_id), []
    for batch in _batches(games_in_file):
        with database.reading() as connection:
            index.prepare_for(connection, batch)
        with database.writing() as connection:
            # Two requests with one file take turns here, and the second sees the first's games.
            connection.execute(select(ScorebookRow.id).filter_by(id=scorebook_id).with_for_update())
            index.catch_up(connection)
            for incoming in batch:
                if address := index.claim_match(connection, incoming):
                    imported.append(Imported(address, is_new=False))
                else:
                    imported.append(Imported(index.add(connection, incoming), is_new=True))
    return imported


def twins(
    database: Database, scorebook_id: int, games_in_file: Iterable[ArchivedGame]
) -> list[str | None]:
    """For each game, the address under which the scorebook already has it, or None."""
    index = _GameIndex(scorebook_id)
    with database.reading() as connection:
        index.catch_up(connection)
        return [index.claim_match(connection, incoming) for incoming in games_in_file]


def _batches(games_in_file: Iterable[ArchivedGame]) -> Iterator[list[ArchivedGame]]:
    waiting = iter(games_in_file)
    while batch := list(islice(waiting, _AT_A_TIME)):
        yield batch


class _Listed(NamedTuple):
    id: int
    address: str
    names: list[str]
    day: date
    started_at: datetime
    date_unknown: bool

    @property
    def known_day(self) -> date | None:
        return None if self.date_unknown else self.day


class _GameIndex:
    """Finds a scorebook's games by their start or their play, loading only likely ones.

    A stored game matches at most one imported game.
    """

    def __init__(self, scorebook_id: int) -> None:
        self.scorebook_id, self.last_id = scorebook_id, 0
        self.unread: dict[frozenset[str], dict[date | None, list[_Listed]]] = {}
        self.by_play: dict[bytes, list[_Listed]] = {}
        self.by_start: dict[tuple[datetime, frozenset[str]], list[_Listed]] = {}
        self.claimed: set[int] = set()

    def catch_up(self, connection: Connection) -> None:
        for row in map(_Listed._make, games.listing(connection, self.scorebook_id, self.last_id)):
            self.last_id, table = max(self.last_id, row.id), _table(row.names)
            self.unread.setdefault(table, {}).setdefault(row.known_day, []).append(row)
            self.by_start.setdefault((row.started_at, table), []).append(row)

    def prepare_for(self, connection: Connection, games_in_file: Iterable[ArchivedGame]) -> None:
        """Do the slow part before the lock is taken."""
        self.catch_up(connection)
        for incoming in games_in_file:
            if not self._started_with(incoming):
                self._read(connection, incoming)

    def claim_match(self, connection: Connection, incoming: ArchivedGame) -> str | None:
        """A backup's game is known by its start, even if it has been played on since."""
        if not (alike := self._started_with(incoming)):
            self._read(connection, incoming)
            same_play = self.by_play.get(_play(incoming.game), []) if self.by_play else []
            day = incoming.details.day
            alike = [row for row in same_play if not day or row.known_day in (None, day)]
        for row in (row for row in alike if row.id not in self.claimed):
            self.claimed.add(row.id)
            return row.address
        return None

    def add(self, connection: Connection, incoming: ArchivedGame) -> str:
        game, details, started_at, times = incoming[:4]
        if not started_at and details.day:
            # So that an old game is listed among those of its time.
            noon = datetime.combine(details.day, time(12), UTC)
            started_at = min(noon, datetime.now(UTC))
        address = secrets.token_urlsafe(16)
        self.last_id = games.insert_game(
            connection,
            self.scorebook_id,
            address,
            game,
            details,
            started_at,
            times,
            _has_no_date(incoming),
        )
        return address

    def _started_with(self, incoming: ArchivedGame) -> list[_Listed]:
        # A whole second is the noon that an import was given, which many games can share.
        if not incoming.started_at or not incoming.started_at.microsecond:
            return []
        return self.by_start.get((incoming.started_at, _table(incoming.game.names)), [])

    def _read(self, connection: Connection, incoming: ArchivedGame) -> None:
        """Load the stored games that have the same players and could be of the same day."""
        by_day = self.unread.get(_table(incoming.game.names), {})
        days = [incoming.details.day, None] if incoming.details.day else list(by_day)
        for day in days:
            for row in by_day.pop(day, []):
                play = _play(games.by_id(connection, row.id).game)
                self.by_play.setdefault(play, []).append(row)


def _has_no_date(incoming: ArchivedGame) -> bool:
    if not incoming.started_at:
        return not incoming.details.day
    # A backup of version 1 gives every game a day. Of the games that were once imported, those
    # with a true date start at noon exactly, and the others at the moment of their import.
    return not incoming.game.agreement and incoming.started_at.microsecond != 0


def _table(names: Iterable[str]) -> frozenset[str]:
    return frozenset(map(likeness, names))


def _play(game: Game) -> bytes:
    """A digest of who bid and took what, without seats and scoring, which may be guesses."""
    record = Record(game)
    names = [likeness(name) for name in record.names]
    hands = [
        sorted((names[p], bid, hand.tricks.get(p, -1)) for p, bid in hand.bids.items())
        for hand in record.hands
    ]
    return sha256(json.dumps([sorted(names), hands]).encode()).digest()
