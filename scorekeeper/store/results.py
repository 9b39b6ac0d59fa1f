"""Storing a game's result, and the tags by which the history finds the game."""

from dataclasses import asdict
from datetime import date

from sqlalchemy import (
    ColumnElement,
    Connection,
    Date,
    Integer,
    bindparam,
    delete,
    insert,
    select,
    tuple_,
    update,
)

from scorekeeper.game.analysis.result import Result
from scorekeeper.rules.players import likeness
from scorekeeper.store.db.prepared import Prepared
from scorekeeper.store.db.tables import GameRow, ScorebookRow, TagRow, TallyRow

PLAYER, RULES = "player", "rules"

# Made once, since every hand's last tap runs them while it holds the write lock.
_GAME = bindparam("game", type_=Integer)
_SCOREBOOK = bindparam("scorebook", type_=Integer)
_DAY = bindparam("played_on", type_=Date)
_SET_RESULT = Prepared(
    update(GameRow)
    .where(GameRow.id == _GAME)
    .values(result=bindparam("plain", type_=GameRow.result.type))
    .returning(GameRow.deleted_at)
)
_PLACE = Prepared(select(GameRow.scorebook_id, GameRow.day).where(GameRow.id == _GAME))
_NEW_EDITION = Prepared(
    update(ScorebookRow)
    .where(ScorebookRow.id == _SCOREBOOK)
    .values(edition=ScorebookRow.edition + 1)
)
_DROP_TAGS = Prepared(delete(TagRow).where(TagRow.game_id == _GAME))
_DROP_TALLIES = Prepared(
    delete(TallyRow).where(
        TallyRow.scorebook_id == _SCOREBOOK,
        TallyRow.first_day <= _DAY,
        tuple_(TallyRow.through_day, TallyRow.through_id) >= tuple_(_DAY, _GAME),
    )
)


def tagged(scorebook_id: int, kind: str, tag: str) -> ColumnElement[bool]:
    return (TagRow.scorebook_id == scorebook_id) & (TagRow.kind == kind) & (TagRow.tag == tag)


def save(connection: Connection, game_id: int, result: Result) -> None:
    [(is_deleted,)] = _SET_RESULT.within(connection, game=game_id, plain=asdict(result))
    scorebook_id, day = invalidate(connection, game_id)
    tags = [(PLAYER, likeness(player.name), player.name) for player in result.players]
    tags.append((RULES, result.rules.key, ""))
    game = {"game_id": game_id, "scorebook_id": scorebook_id, "day": day}
    rows = [game | {"kind": kind, "tag": tag, "label": label} for kind, tag, label in tags]
    if not is_deleted:
        connection.execute(insert(TagRow), rows)


def invalidate(connection: Connection, game_id: int) -> tuple[int, date]:
    """Drop the game's tags, and every stored tally that has counted it or should have."""
    [(scorebook_id, day)] = _PLACE.within(connection, game=game_id)
    _NEW_EDITION.within(connection, scorebook=scorebook_id)
    _DROP_TAGS.within(connection, game=game_id)
    _DROP_TALLIES.within(connection, scorebook=scorebook_id, played_on=day, game=game_id)
    return scorebook_id, day
