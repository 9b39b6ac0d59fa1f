"""Storing the games from a file, except those that the scorebook already has."""

import secrets
from collections.abc import Iterable, Iterator, Sequence
from datetime import UTC, datetime, time, timedelta
from itertools import islice
from time import monotonic, sleep
from typing import NamedTuple

from sqlalchemy import Connection, select, update

from scorekeeper.club.archived_tournament import ArchivedTournament
from scorekeeper.game.analysis.result import result_of
from scorekeeper.game.archived_game import ArchivedGame, People
from scorekeeper.game.entries import Entry
from scorekeeper.game.sheet import replay
from scorekeeper.rules.house import Agreement
from scorekeeper.store import deletion, entry_rows, games, results, saved_rules
from scorekeeper.store.club import archive
from scorekeeper.store.db.database import Database
from scorekeeper.store.db.tables import GameRow, ScorebookRow, TagRow
from scorekeeper.store.games import StoredGame
from scorekeeper.store.identity import continuation, fingerprints, namings, spellings
from scorekeeper.store.identity.matches import Listed, Matcher, without_identity

# A transaction holds up every other table's taps, so each takes only a few games.
_AT_A_TIME = 2
# SQLite keeps no queue of other processes' writers: they get in only if they find it free.
# These are the seconds that it is left free for each that it was locked.
_FREE_WHILE_TABLES_PLAY, _FREE_OTHERWISE = 1.5, 0.2
_PLAYING_FOR = timedelta(minutes=15)
_BATCHES_BETWEEN_LOOKS = 25


class Imported(NamedTuple):
    address: str
    is_new: bool
    """It was added, brought back or continued."""


class Match(NamedTuple):
    """The scorebook's own copy of a game in a file."""

    address: str
    is_deleted: bool
    further: Sequence[Entry]
    """The entries by which the file's copy goes further."""
    differs: bool
    """Neither copy continues the other, and the scorebook's stays."""

    @property
    def stays_as_it_is(self) -> bool:
        return not self.is_deleted and not self.further


def contents(
    database: Database, scorebook_id: int
) -> tuple[dict[str, Agreement], Iterator[ArchivedGame], People, list[ArchivedTournament]]:
    """All that a scorebook's backup holds: its saved rules, games, people and tournaments."""
    saved = {one.name: one.agreement for one in saved_rules.of(database, scorebook_id)}
    with database.reading() as connection:
        people = spellings.load(connection, scorebook_id).by_person()
        tournaments = archive.each_of(connection, scorebook_id)
    return saved, map(games.archived, games.each_of(database, scorebook_id)), people, tournaments


def preview(
    database: Database,
    scorebook_id: int,
    games_in_file: Iterable[ArchivedGame],
    tournaments: Sequence[ArchivedTournament] = (),
) -> Iterator[Match | None]:
    """For each game, the copy that the scorebook has, or None."""
    with database.reading() as connection:
        matcher = Matcher(connection, scorebook_id)
        matcher.catch_up(connection)
        swapped = archive.seated_otherwise(connection, scorebook_id, tournaments)
        for incoming in games_in_file:
            row = matcher.claim(connection, incoming)
            if row and row.identity in swapped:
                yield Match(row.address, is_deleted=False, further=(), differs=True)
            else:
                yield _compared(row, games.by_id(connection, row.id), incoming) if row else None


def save(
    database: Database,
    scorebook_id: int,
    games_in_file: Iterable[ArchivedGame],
    people: People | None = None,
    tournaments: Sequence[ArchivedTournament] = (),
) -> list[Imported]:
    """Store what is new. If this is cut short, doing it again stores the rest."""
    for tournament in tournaments:
        archive.follow_seats(database, scorebook_id, tournament)
    with database.reading() as connection:
        swapped = archive.seated_otherwise(connection, scorebook_id, tournaments)
        matcher = Matcher(connection, scorebook_id)
        players = select(TagRow.tag).filter_by(scorebook_id=scorebook_id, kind=results.PLAYER)
        players_before = set(connection.scalars(players.distinct())) if people else set()
    imported, addresses, free_until = [], {}, 0.0
    for number, batch in enumerate(_batches(games_in_file)):
        with database.reading() as connection:
            if number % _BATCHES_BETWEEN_LOOKS == 0:
                free = _time_to_leave_free(connection) if database.is_sqlite else 0
            matcher.prepare_for(connection, batch)
        sleep(max(0, free_until - monotonic()))
        began = monotonic()
        with database.writing() as connection:
            # Two requests with one file take turns here, and the second sees the first's games.
            _lock(connection, scorebook_id)
            matcher.catch_up(connection)
            found = [
                matcher.claim(connection, one) or _add(connection, matcher, one) for one in batch
            ]
        free_until = monotonic() + (monotonic() - began) * free
        # A tap locks its game and then the scorebook, so a match can't be changed under that lock.
        for incoming, one in zip(batch, found, strict=True):
            if isinstance(one, Imported):
                imported.append(one)
            elif one.identity in swapped:
                imported.append(Imported(one.address, is_new=False))
            else:
                imported.append(_bring_up_to_date(database, matcher, one, incoming))
            if incoming.identity:
                addresses[incoming.identity] = imported[-1].address
    for tournament in tournaments:
        archive.restore(database, scorebook_id, tournament, addresses)
    if people:
        # Last, so that the backup's own games keep the names that it gives them.
        with database.writing() as connection:
            _lock(connection, scorebook_id)
            known = spellings.load(connection, scorebook_id)
            spellings.save(connection, scorebook_id, known.with_those_of(people, players_before))
    return imported


def _time_to_leave_free(connection: Connection) -> float:
    lately = GameRow.played_at > datetime.now(UTC) - _PLAYING_FOR
    playing = select(GameRow.id).filter_by(finished=False).where(lately).limit(1)
    return _FREE_WHILE_TABLES_PLAY if connection.scalar(playing) else _FREE_OTHERWISE


def _batches(games_in_file: Iterable[ArchivedGame]) -> Iterator[list[ArchivedGame]]:
    waiting = iter(games_in_file)
    while batch := list(islice(waiting, _AT_A_TIME)):
        yield batch


def _lock(connection: Connection, scorebook_id: int) -> None:
    connection.execute(select(ScorebookRow.id).filter_by(id=scorebook_id).with_for_update())


def _add(connection: Connection, matcher: Matcher, incoming: ArchivedGame) -> Imported:
    own = without_identity(incoming) if matcher.is_taken(incoming.identity) else incoming
    started_at, day = own.started_at, own.details.day
    if not started_at and day:
        # So that an old game is listed among those of its time.
        started_at = min(datetime.combine(day, time(12), UTC), datetime.now(UTC))
    address = secrets.token_urlsafe(16)
    game_id = games.insert_game(
        connection,
        matcher.scorebook_id,
        address,
        own.game,
        own.details,
        started_at,
        own.times,
        date_unknown=not own.known_day,
        identity=own.identity,
        arrival=fingerprints.on_arrival(own),
        shown_names=matcher.spellings.names_for(own.game),
    )
    matcher.added(connection, game_id, incoming)
    return Imported(address, is_new=True)


def _compared(row: Listed, stored: StoredGame, incoming: ArchivedGame) -> Match:
    ours, theirs, is_deleted = stored.game, incoming.game, row.deleted_at is not None
    if not incoming.identity and not incoming.started_at:
        # It was known by its bids and tricks. Its seats and rules may be guesses.
        return Match(row.address, is_deleted, (), differs=False)
    further = continuation.further_entries(ours, theirs)
    differs = further is None and continuation.further_entries(theirs, ours) is None
    return Match(row.address, is_deleted, further or (), differs)


def _bring_up_to_date(
    database: Database, matcher: Matcher, row: Listed, incoming: ArchivedGame
) -> Imported:
    if row.deleted_at:
        deletion.bring_back(database, [matcher.scorebook_id], row.address)
    while stored := games.load(database, row.address):
        further = _compared(row, stored, incoming).further
        if not further:
            break
        with database.writing() as connection:
            if _continue(connection, matcher, stored, further, incoming):
                return Imported(row.address, is_new=True)
    return Imported(row.address, is_new=row.deleted_at is not None)


def _continue(
    connection: Connection,
    matcher: Matcher,
    stored: StoredGame,
    further: Sequence[Entry],
    incoming: ArchivedGame,
) -> bool:
    """Add the entries, unless the game has changed since it was loaded."""
    game, times = stored.game.after(*further), [datetime.now(UTC)] * len(further)
    if incoming.times and continuation.is_start_of(stored.game, incoming.game):
        times = list(incoming.times[-len(further) :])
    shown = matcher.spellings.names_for(game, settled=len(stored.namings))
    named = list(zip(namings.names_in(game), shown, strict=True))
    sheet = replay(namings.with_names(game, shown))
    changed = update(GameRow).filter_by(id=stored.id, revision=stored.revision)
    changed = changed.values(
        revision=stored.revision + 1,
        namings=[*stored.namings, *named[len(stored.namings) :]],
        finished=sheet.finished,
        played_at=times[-1],
    )
    if not connection.execute(changed).rowcount:
        return False
    entry_rows.add_many(connection, stored.id, stored.game.sequence + 1, further, times)
    results.save(connection, stored.id, result_of(sheet))
    return True
