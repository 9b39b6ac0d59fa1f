"""Finding the game that a scorebook already has, for each game in a file."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from datetime import date, datetime
from typing import NamedTuple

from sqlalchemy import Connection, select

from scorekeeper.game.archived_game import ArchivedGame
from scorekeeper.game.entries import Correction
from scorekeeper.game.game import Game
from scorekeeper.store import games
from scorekeeper.store.db.tables import GameRow, RenamingRow
from scorekeeper.store.identity import continuation, fingerprints, namings, spellings
from scorekeeper.store.identity.fingerprints import may_be_one_day

# Each costs a replay, and a file is rarely older than this many corrections.
_MOST_EARLIER_PLAYS = 10


class Listed(NamedTuple):
    id: int
    address: str
    identity: str
    arrival: str | None
    names: list[str]
    namings: list[list[str]]
    day: date
    date_unknown: bool
    started_at: datetime
    deleted_at: datetime | None

    @property
    def known_day(self) -> date | None:
        return None if self.date_unknown else self.day


class Matcher:
    """A scorebook's games, deleted ones too. Each is the match of at most one game of a file.

    A game is known by its identity, its exact start or its fingerprint on arrival. Only one
    that comes without an identity is also known by its play, for which likely games are loaded.
    """

    def __init__(self, connection: Connection, scorebook_id: int) -> None:
        self.scorebook_id, self.last_id = scorebook_id, 0
        self.spellings = spellings.load(connection, scorebook_id)
        renamings = select(RenamingRow.old_name, RenamingRow.new_name).order_by(RenamingRow.id)
        undone = renamings.filter_by(scorebook_id=scorebook_id, is_undone=True)
        self.undone_renamings = connection.execute(undone).all()
        self.by_identity: dict[str, Listed] = {}
        self.by_start: dict[datetime, list[Listed]] = defaultdict(list)
        self.by_arrival: dict[str, list[tuple[str, Listed]]] = defaultdict(list)
        self.by_play: dict[str, list[Listed]] = defaultdict(list)
        self.unread: dict[frozenset[str], dict[date | None, list[Listed]]] = defaultdict(dict)
        self.claimed: dict[int, str | None] = {}
        """For each game that is taken, the identity in the file that took it."""

    def catch_up(self, connection: Connection) -> None:
        query = select(*(getattr(GameRow, field) for field in Listed._fields))
        query = query.where(GameRow.scorebook_id == self.scorebook_id, GameRow.id > self.last_id)
        for row in map(Listed._make, connection.execute(query.order_by(GameRow.id))):
            self.last_id, self.by_identity[row.identity] = row.id, row
            self.by_start[row.started_at].append(row)
            if row.arrival:
                play, day = fingerprints.parts_of(row.arrival)
                self.by_arrival[play].append((day, row))
            names = namings.shown(namings.from_plain(row.namings))
            for table in self._tables(names, len(row.names)):
                self.unread[table].setdefault(row.known_day, []).append(row)

    def prepare_for(self, connection: Connection, games_in_file: Iterable[ArchivedGame]) -> None:
        """Do the slow part before the lock is taken."""
        self.catch_up(connection)
        for incoming in games_in_file:
            if not incoming.identity and not self._started_with(incoming):
                self._read(connection, incoming)

    def added(self, connection: Connection, game_id: int, incoming: ArchivedGame) -> None:
        self.catch_up(connection)
        self.claimed[game_id] = incoming.identity

    def is_taken(self, identity: str | None) -> bool:
        return identity in self.by_identity

    def claim(self, connection: Connection, incoming: ArchivedGame) -> Listed | None:
        if known := self.by_identity.get(incoming.identity or ""):
            is_free = self.claimed.get(known.id, known.identity) == known.identity
            if is_free and self._is_same_game(connection, known, incoming):
                self.claimed[known.id] = known.identity
                return known
            incoming = without_identity(incoming)
        for alike in self._lookalikes(connection, incoming):
            if free := [row for row in alike if row.id not in self.claimed]:
                match = min(free, key=lambda row: row.deleted_at is not None)
                self.claimed[match.id] = incoming.identity
                return match
        return None

    def _is_same_game(self, connection: Connection, row: Listed, incoming: ArchivedGame) -> bool:
        """A file may have been copied, identity and all, to write down another game."""
        if incoming.started_at == row.started_at:
            return True
        here, players = self._everybody_in(row), self._table(incoming.game.names)
        # Nobody edits a backup by hand, so its other names are more likely another scorebook's.
        is_backup = incoming.started_at is not None
        has_its_players = bool(players & here) if is_backup else players <= here
        if has_its_players and may_be_one_day(row.known_day, incoming.known_day):
            return True
        if not is_backup and len(players & here) * 2 <= len(players):
            return False
        ours, theirs = games.by_id(connection, row.id).game, incoming.game
        if not (ours.entries and theirs.entries):
            return False
        pairs = ((ours, theirs), (theirs, ours))
        return any(continuation.further_entries(*pair) is not None for pair in pairs)

    def _lookalikes(self, connection: Connection, incoming: ArchivedGame) -> Iterator[list[Listed]]:
        """The surest first. A fingerprint costs a replay, so none is made with nothing to match."""
        yield self._started_with(incoming)
        if self.by_arrival and (arrival := fingerprints.on_arrival(incoming)):
            play, day = fingerprints.parts_of(arrival)
            arrived = self.by_arrival.get(play, [])
            yield [row for then, row in arrived if then == day]
            yield [row for then, row in arrived if may_be_one_day(then or row.known_day, day)]
        elif self.by_arrival:
            # Somebody's own copy of a game that came here in a spreadsheet.
            plays = map(fingerprints.of_play, _stages(incoming.game))
            arrived = [pair for play in plays for pair in self.by_arrival.get(play, [])]
            yield [row for then, row in arrived if may_be_one_day(then, incoming.known_day)]
        if not incoming.identity:
            self._read(connection, incoming)
        if not incoming.identity and self.by_play:
            same_play = self.by_play[fingerprints.of_play(incoming.game, self.spellings.person_of)]
            yield [row for row in same_play if may_be_one_day(row.known_day, incoming.known_day)]

    def _started_with(self, incoming: ArchivedGame) -> list[Listed]:
        # A whole second is the noon that an import was given, which many games can share.
        if not incoming.started_at or not incoming.started_at.microsecond:
            return []
        players = self._table(incoming.game.names)
        started = self.by_start[incoming.started_at]
        if incoming.game.agreement:
            # It was started by hand, so no other shares its moment. Anybody may have been renamed.
            return [row for row in started if players & self._everybody_in(row)]
        return [row for row in started if players <= self._everybody_in(row)]

    def _read(self, connection: Connection, incoming: ArchivedGame) -> None:
        """Load the stored games that have the same players and could be of the same day."""
        for table in self._tables(namings.names_in(incoming.game), len(incoming.game.names)):
            by_day = self.unread[table]
            for day in [incoming.known_day, None] if incoming.known_day else list(by_day):
                for row in by_day.pop(day, []):
                    if row.id not in self.claimed:
                        for game in _stages(games.by_id(connection, row.id).game):
                            play = fingerprints.of_play(game, self.spellings.person_of)
                            self.by_play[play].append(row)

    def _everybody_in(self, row: Listed) -> frozenset[str]:
        """Also under the names that they had for a while, which a download may still have."""
        everybody = self._table(name for naming in row.namings for name in naming)
        for old_name, new_name in self.undone_renamings:
            if self.spellings.person_of(old_name) in everybody:
                everybody |= {self.spellings.person_of(new_name)}
        return everybody

    def _tables(self, names: list[str], at_first: int) -> set[frozenset[str]]:
        """A spreadsheet lists a latecomer with the first players."""
        return {self._table(names[:at_first]), self._table(names)}

    def _table(self, names: Iterable[str]) -> frozenset[str]:
        return frozenset(map(self.spellings.person_of, names))


def without_identity(incoming: ArchivedGame) -> ArchivedGame:
    """For a game whose identity is another's here."""
    return incoming._replace(identity=None, arrival=None)


def _stages(game: Game) -> list[Game]:
    """The game now, and as it was before each of its latest corrections."""
    corrections = [index for index, one in enumerate(game.entries) if isinstance(one, Correction)]
    return [game, *map(game.as_of, corrections[-_MOST_EARLIER_PLAYS:])]
