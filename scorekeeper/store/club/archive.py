"""A scorebook's tournaments for its backup, and adding those of a backup to a scorebook."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, Literal

from sqlalchemy import Connection, Row, insert, select, update

from scorekeeper.club.archived_tournament import (
    ArchivedTournament,
    are_distinct,
    continued,
    is_start_of,
)
from scorekeeper.club.codec import decode_tournament, encode_tournament
from scorekeeper.club.tournament import Spot, Tournament
from scorekeeper.store.club.tournaments import link
from scorekeeper.store.db.database import Database
from scorekeeper.store.db.tables import GameRow, ScorebookRow, TableGameRow, TournamentRow
from scorekeeper.store.games import touch
from scorekeeper.store.identity import spellings
from scorekeeper.store.identity.spellings import Spellings
from scorekeeper.store.scorebooks import new_key

Fate = Literal["new", "continued", "differing", "kept"]
"""What restoring does with a tournament."""


def each_of(connection: Connection, scorebook_id: int) -> list[ArchivedTournament]:
    """Oldest first."""
    games: dict[int, dict[Spot, str]] = defaultdict(dict)
    linked = select(TableGameRow, GameRow.identity).join(GameRow)
    for row in connection.execute(linked.filter_by(scorebook_id=scorebook_id, deleted_at=None)):
        games[row.tournament_id][row.round_number, row.table_number] = row.identity
    own = select(TournamentRow).filter_by(scorebook_id=scorebook_id)
    return [
        ArchivedTournament(row.identity, row.day, decode_tournament(row.plan), games[row.id])
        for row in connection.execute(own.order_by(TournamentRow.day, TournamentRow.id))
    ]


def preview(
    database: Database, scorebook_id: int, in_file: Sequence[ArchivedTournament]
) -> list[Fate]:
    with database.reading() as connection:
        spelled = spellings.load(connection, scorebook_id)
        own = select(TournamentRow.identity, TournamentRow.plan)
        rows = connection.execute(own.filter_by(scorebook_id=scorebook_id))
        plans = {row.identity: row.plan for row in rows}
    return [
        _merged(decode_tournament(plans[one.identity]), one.tournament, spelled)[0]
        if one.identity in plans
        else "new"
        for one in in_file
    ]


def restore(
    database: Database, scorebook_id: int, incoming: ArchivedTournament, games: Mapping[str, str]
) -> None:
    """After its games, whose addresses are given by their identities in the file."""
    own = select(TournamentRow).filter_by(scorebook_id=scorebook_id, identity=incoming.identity)
    addresses = {spot: games[one] for spot, one in incoming.games.items() if one in games}
    its_games = select(GameRow.id).where(GameRow.address.in_(addresses.values()))
    with database.writing() as connection:
        # The tournament, its games and then the scorebook, in the order that a swap locks them.
        connection.execute(own.with_for_update())
        connection.execute(its_games.order_by(GameRow.id).with_for_update())
        # Two requests with one file take turns here, and the second sees the first's tournament.
        connection.execute(select(ScorebookRow.id).filter_by(id=scorebook_id).with_for_update())
        spelled = spellings.load(connection, scorebook_id)
        row = connection.execute(own).first() or _add(connection, scorebook_id, incoming, spelled)
        fate, merged = _merged(decode_tournament(row.plan), incoming.tournament, spelled)
        ours, theirs = merged.tables, incoming.tournament.tables
        alike = {spot: at for spot, at in addresses.items() if ours.get(spot) == theirs[spot]}
        if _link_missing(connection, row.id, merged, alike) or fate == "continued":
            changed = update(TournamentRow).filter_by(id=row.id)
            plan = encode_tournament(merged)
            connection.execute(changed.values(plan=plan, revision=row.revision + 1))


def _add(
    connection: Connection, scorebook_id: int, incoming: ArchivedTournament, spelled: Spellings
) -> Row[*tuple[Any, ...]]:
    row = {
        "address": new_key(),
        "scorebook_id": scorebook_id,
        "identity": incoming.identity,
        "day": incoming.day,
        "plan": encode_tournament(_as_spelled_here(incoming.tournament, spelled)),
        "revision": 0,
    }
    return connection.execute(insert(TournamentRow).returning(TournamentRow), row).one()


def _merged(ours: Tournament, theirs: Tournament, spelled: Spellings) -> tuple[Fate, Tournament]:
    if is_start_of(theirs, ours, spelled.person_of):
        return "kept", ours
    if is_start_of(ours, theirs, spelled.person_of) and (
        further := continued(ours, _as_spelled_here(theirs, spelled))
    ):
        return "continued", further
    return "differing", ours


def _as_spelled_here(tournament: Tournament, spelled: Spellings) -> Tournament:
    """A spelling stays as it is where its person has entered too."""
    names = tournament.names
    for spelling in (name for name in tournament.names if name in spelled):
        tried = tuple(spelled.name_for(name) if name == spelling else name for name in names)
        if are_distinct(tried):
            names = tried
    return replace(tournament, names=names)


def _link_missing(
    connection: Connection,
    tournament_id: int,
    tournament: Tournament,
    addresses: Mapping[Spot, str],
) -> bool:
    """Give each table without a game its own, if that is free and seats as many. Say if any."""
    spots = select(TableGameRow.round_number, TableGameRow.table_number)
    filled = set(map(tuple, connection.execute(spots.filter_by(tournament_id=tournament_id))))
    free = select(GameRow.id, GameRow.names).outerjoin(TableGameRow)
    free = free.where(TableGameRow.game_id.is_(None))
    tables, has_linked = tournament.tables, False
    for spot in sorted(addresses.keys() - filled):
        game = connection.execute(free.where(GameRow.address == addresses[spot])).first()
        if game and len(game.names) == len(tables[spot]):
            link(connection, tournament_id, spot, game.id)
            touch(connection, game.id)
            has_linked = True
    return has_linked
