"""Paginated queries for a scorebook's games, and the choices for the history's filters."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from typing import Any

from sqlalchemy import Select, exists, func, or_, select
from sqlalchemy.orm import aliased

from scorekeeper.game.analysis.result import Result, RulesSummary
from scorekeeper.game.details import Details
from scorekeeper.store.db.database import Database
from scorekeeper.store.db.tables import GameRow, PassRow, TableGameRow, TagRow
from scorekeeper.store.results import PLAYER, RULES, tagged

MOST_TAGS = 200

_LISTED = select(
    GameRow.address, GameRow.day, GameRow.hides_day, GameRow.place, GameRow.note, GameRow.result
)
_NOT_DELETED = GameRow.deleted_at.is_(None)


@dataclass(frozen=True)
class Listed:
    address: str
    details: Details
    result: Result


@dataclass(frozen=True)
class Filters:
    player: str = ""
    rules: str = ""
    year: int | None = None


def latest(
    database: Database, scorebook_ids: Sequence[int], finished: bool, page: slice
) -> list[Listed]:
    """The games that were played last come first. A tournament stands for its own."""
    query = _LISTED.where(
        GameRow.scorebook_id.in_(scorebook_ids), GameRow.finished == finished, _NOT_DELETED
    ).where(~exists().where(TableGameRow.game_id == GameRow.id))
    return _listed(database, query.order_by(GameRow.played_at.desc()), page)


def opened_by(
    database: Database, passes: Sequence[tuple[str, str]], but_not_of: Sequence[int]
) -> list[Listed]:
    """The games that these addresses and pass keys still open, outside the given scorebooks."""
    if not passes:
        return []
    given = or_(*((GameRow.address == address) & (PassRow.key == key) for address, key in passes))
    query = _LISTED.join(PassRow).where(
        given, GameRow.scorebook_id.not_in(but_not_of), _NOT_DELETED
    )
    found = _listed(database, query.order_by(GameRow.played_at.desc()), slice(0, len(passes)))
    return list({game.address: game for game in found}.values())


def history(database: Database, scorebook_id: int, filters: Filters, page: slice) -> list[Listed]:
    tags = [(kind, tag) for kind, tag in ((PLAYER, filters.player), (RULES, filters.rules)) if tag]
    if tags:
        (kind, tag), day, number = tags[0], TagRow.day, TagRow.game_id
        query = _LISTED.join(TagRow).where(tagged(scorebook_id, kind, tag))
    else:
        day, number = GameRow.day, GameRow.id
        query = _LISTED.where(GameRow.scorebook_id == scorebook_id, _NOT_DELETED)
    for kind, tag in tags[1:]:
        also = aliased(TagRow)
        query = query.where(
            exists().where(also.game_id == GameRow.id, also.kind == kind, also.tag == tag)
        )
    if filters.year:
        query = query.where(day.between(date(filters.year, 1, 1), date(filters.year, 12, 31)))
    return _listed(database, query.order_by(day.desc(), number.desc()), page)


def deleted(database: Database, scorebook_id: int, page: slice) -> list[Listed]:
    query = _LISTED.where(GameRow.scorebook_id == scorebook_id, GameRow.deleted_at.is_not(None))
    return _listed(database, query.order_by(GameRow.deleted_at.desc()), page)


def labels(database: Database, scorebook_id: int, kind: str) -> dict[str, str]:
    """Each tag of this kind, with its latest label: for a player, the name as last spelled."""
    with database.reading() as connection:
        return {row.tag: row.label for row in connection.execute(_latest_tags(scorebook_id, kind))}


def rules_played(database: Database, scorebook_id: int) -> list[RulesSummary]:
    """Each set of rules that the scorebook has a game of, the latest first."""
    query = _latest_tags(scorebook_id, RULES, GameRow.result["rules"].label("rules"))
    with database.reading() as connection:
        return [RulesSummary(**row.rules) for row in connection.execute(query)]


def _latest_tags(scorebook_id: int, kind: str, *of_game: Any) -> Select[*tuple[Any, ...]]:
    """Each tag once, from the latest game that has it. Those of the latest games come first."""
    own = (TagRow.scorebook_id == scorebook_id, TagRow.kind == kind)
    # DISTINCT would read every game's tags. This steps through the index from one to the next.
    tags = select(func.min(TagRow.tag).label("tag")).where(*own).cte(recursive=True)
    following = select(func.min(TagRow.tag)).where(*own, TagRow.tag > tags.c.tag)
    tags = tags.union_all(select(following.scalar_subquery()).where(tags.c.tag.is_not(None)))
    newest = select(TagRow.game_id).where(*own, TagRow.tag == tags.c.tag)
    newest = newest.order_by(TagRow.day.desc(), TagRow.game_id.desc()).limit(1).correlate(tags)
    found = aliased(TagRow)
    is_newest = (
        (found.game_id == newest.scalar_subquery())
        & (found.kind == kind)
        & (found.tag == tags.c.tag)
    )
    return (
        select(found.tag, found.label, *of_game)
        .select_from(tags)
        .join(found, is_newest)
        .join(GameRow, GameRow.id == found.game_id)
        .order_by(found.day.desc(), found.game_id.desc(), found.tag)
        .limit(MOST_TAGS)
    )


def years(database: Database, scorebook_id: int) -> range:
    """From the latest game's back to the first's."""
    own = (GameRow.scorebook_id == scorebook_id, _NOT_DELETED)
    ends = [select(end(GameRow.day)).where(*own).scalar_subquery() for end in (func.max, func.min)]
    with database.reading() as connection:
        last, first = connection.execute(select(ends[0], ends[1])).one()
    return range(last.year, first.year - 1, -1) if last else range(0)


def _listed(database: Database, query: Select[*tuple[Any, ...]], page: slice) -> list[Listed]:
    with database.reading() as connection:
        return [
            Listed(
                row.address,
                Details(None if row.hides_day else row.day, row.place, row.note),
                Result.from_plain(row.result),
            )
            for row in connection.execute(query.slice(page.start, page.stop))
        ]
