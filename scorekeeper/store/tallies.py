"""A scorebook's statistics. Old games are counted once, and the count is kept."""

from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, date, datetime
from typing import Any

from sqlalchemy import delete, insert, select, tuple_, update

from scorekeeper.game.analysis.result import Result
from scorekeeper.stats.tally import Tally
from scorekeeper.store.db.database import Database
from scorekeeper.store.db.faults import Fault
from scorekeeper.store.db.tables import GameRow, ScorebookRow, TallyRow

# The latest games are those that still change, so they are counted afresh each time.
FRESH_GAMES = 15
MOST_KEPT = 30


@dataclass(frozen=True)
class Period:
    first_day: date = date.min
    last_day: date = date.max


ALL_TIME = Period()


def tally_of(database: Database, scorebook_id: int, period: Period = ALL_TIME) -> Tally:
    """Only all time is rated: a rating carries everything that came before."""
    kept_as = {"scorebook_id": scorebook_id, **vars(period)}
    games = (
        select(GameRow.id, GameRow.address, GameRow.day, GameRow.result)
        .filter_by(scorebook_id=scorebook_id, deleted_at=None)
        .where(GameRow.day <= period.last_day)
        .order_by(GameRow.day, GameRow.id)
    )
    with database.reading() as connection:
        edition = connection.scalar(select(ScorebookRow.edition).filter_by(id=scorebook_id))
        kept = connection.execute(select(TallyRow).filter_by(**kept_as)).first()
        start = (kept.through_day, kept.through_id) if kept else (period.first_day, 0)
        games = games.where(GameRow.day >= start[0], tuple_(GameRow.day, GameRow.id) > start)
        rows = connection.execute(games).all()
    tally = Tally(**kept.tally) if kept else Tally(is_rated=period == ALL_TIME)
    last_settled = rows[-FRESH_GAMES - 1] if len(rows) > 2 * FRESH_GAMES else None
    for row in rows:
        tally.add(Result.from_plain(row.result), row.address, row.day)
        if row is last_settled:
            # The statistics are right without it, so a full disk needn't spoil the page.
            with suppress(Fault):
                _keep(database, kept_as, edition, tally, (row.day, row.id))
    return tally


def _keep(
    database: Database,
    kept_as: dict[str, Any],
    edition: int | None,
    tally: Tally,
    through: tuple[date, int],
) -> None:
    scorebook_id = kept_as["scorebook_id"]
    unchanged = update(ScorebookRow).filter_by(id=scorebook_id, edition=edition)
    own = TallyRow.scorebook_id == scorebook_id
    stale = (
        select(TallyRow.made_at)
        .where(own)
        .order_by(TallyRow.made_at.desc())
        .offset(MOST_KEPT)
        .limit(1)
    )
    row = {"through_day": through[0], "through_id": through[1], "made_at": datetime.now(UTC)}
    with database.writing() as connection:
        # The update also locks the scorebook, so that no result changes before this commits.
        if connection.execute(unchanged.values(edition=edition)).rowcount:
            connection.execute(delete(TallyRow).filter_by(**kept_as))
            connection.execute(
                delete(TallyRow).where(own, TallyRow.made_at <= stale.scalar_subquery())
            )
            connection.execute(insert(TallyRow), kept_as | row | {"tally": vars(tally)})
