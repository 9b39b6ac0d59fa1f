"""Games that come from a file, kept unless the scorebook has them already."""

import secrets
from collections.abc import Iterable, Iterator
from datetime import UTC, date, datetime, time
from hashlib import sha256
from itertools import islice
from typing import NamedTuple

from sqlalchemy import Connection, select

from scorekeeper.game.archived_game import ArchivedGame
from scorekeeper.game.game import Game
from scorekeeper.game.record import Record
from scorekeeper.rules.players import likeness
from scorekeeper.store import games
from scorekeeper.store.db.database import Database
from scorekeeper.store.db.tables import ScorebookRow

# A transaction holds up every other table's taps, so each takes only a few games.
_AT_A_TIME = 5


class Imported(NamedTuple):
    address: str
    is_new: bool


def keep(database: Database, scorebook_id: int, arrivals: Iterable[ArchivedGame]) -> list[Imported]:
    """If this is cut short, doing it again keeps the rest."""
    shelf, outcomes = _Shelf(scorebook_id), []
    for batch in _batches(arrivals):
        with database.reading() as connection:
            shelf.study(connection, batch)
        with database.writing() as connection:
            # Two requests with one file take turns here, and the second sees the first's games.
            connection.execute(select(ScorebookRow.id).filter_by(id=scorebook_id).with_for_update())
            shelf.catch_up(connection)
            for arrival in batch:
                twin = shelf.claim_twin(connection, arrival)
                outcomes.append(Imported(twin or shelf.add(connection, arrival), is_new=not twin))
    return outcomes


def twins(
    database: Database, scorebook_id: int, arrivals: Iterable[ArchivedGame]
) -> list[str | None]:
    """For each game, the address under which the scorebook has it."""
    shelf = _Shelf(scorebook_id)
    with database.reading() as connection:
        shelf.catch_up(connection)
        return [shelf.claim_twin(connection, arrival) for arrival in arrivals]


def _batches(arrivals: Iterable[ArchivedGame]) -> Iterator[list[ArchivedGame]]:
    waiting = iter(arrivals)
    while batch := list(islice(waiting, _AT_A_TIME)):
        yield batch


class _Listed(NamedTuple):
    id: int
    address: str
    names: list[str]
    day: date
    started_at: datetime
    is_imported: bool

    @property
    def known_day(self) -> date | None:
        """A file without a date got the moment of its import, where one with a date got noon."""
        return None if self.is_imported and self.started_at.microsecond else self.day


class _Shelf:
    """The games that were there. Each is the twin of one arrival at most."""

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

    def study(self, connection: Connection, arrivals: Iterable[ArchivedGame]) -> None:
        """Do the slow part before the lock is taken."""
        self.catch_up(connection)
        for arrival in arrivals:
            if not self._started_with(arrival):
                self._read(connection, arrival)

    def claim_twin(self, connection: Connection, arrival: ArchivedGame) -> str | None:
        """A backup's game is known by its start, even if it has been played on since."""
        if not (alike := self._started_with(arrival)):
            self._read(connection, arrival)
            same_play = self.by_play.get(_play(arrival.game), []) if self.by_play else []
            day = arrival.details.day
            alike = [row for row in same_play if not day or row.known_day in (None, day)]
        for row in (row for row in alike if row.id not in self.claimed):
            self.claimed.add(row.id)
            return row.address
        return None

    def add(self, connection: Connection, arrival: ArchivedGame) -> str:
        game, details, started_at, times = arrival
        if not started_at and details.day:
            # So that an old game is listed among those of its time.
            noon = datetime.combine(details.day, time(12), UTC)
            started_at = min(noon, datetime.now(UTC))
        address = secrets.token_urlsafe(16)
        self.last_id = games.insert_game(
            connection, self.scorebook_id, address, game, details, started_at, times
        )
        return address

    def _started_with(self, arrival: ArchivedGame) -> list[_Listed]:
        # A whole second is the noon that an import was given, which many games can share.
        if not arrival.started_at or not arrival.started_at.microsecond:
            return []
        return self.by_start.get((arrival.started_at, _table(arrival.game.names)), [])

    def _read(self, connection: Connection, arrival: ArchivedGame) -> None:
        by_day, day = self.unread.get(_table(arrival.game.names), {}), arrival.details.day
        for row in (
            row for one in ([day, None] if day else list(by_day)) for row in by_day.pop(one, [])
        ):
            self.by_play.setdefault(_play(games.by_id(connection, row.id).game), []).append(row)


def _table(names: Iterable[str]) -> frozenset[str]:
    return frozenset(map(likeness, names))


def _play(game: Game) -> bytes:
    """Who bid and took what. Seats, dealers and scoring may be guesses, so they don't count."""
    record = Record(game)
    names = [likeness(name) for name in record.names]
    hands = [
        sorted((names[p], bid, hand.tricks.get(p, -1)) for p, bid in hand.bids.items())
        for hand in record.hands
    ]
    return sha256(repr((sorted(names), hands)).encode()).digest()
