"""A scorebook's tallies. The count of its older games is stored, so they are counted only once."""

from contextlib import suppress
from dataclasses import asdict, dataclass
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
MOST_STORED = 30


@dataclass(frozen=True)
class Period:
    first_day: date = date.min
    last_day: date = date.max


ALL_TIME = Period()


def tally_of(database: Database, scorebook_id: int, period: Period = ALL_TIME) -> Tally:
    """Only all time is rated: a rating carries everything that came before."""
    period_key = {
        "scorebook_id": scorebook_id,
        "first_day": period.first_day,
        "last_day": period.last_day,
    }
    games = (
        select(GameRow.id, GameRow.address, GameRow.day, GameRow.result)
        .filter_by(scorebook_id=scorebook_id, deleted_at=None)
        .where(GameRow.day <= period.last_day)
        .order_by(GameRow.day, GameRow.id)
    )
    with database.reading() as connection:
        edition = connection.scalar(select(ScorebookRow.edition).filter_by(id=scorebook_id))
        stored = connection.execute(select(TallyRow).filter_by(**period_key)).first()
        start = (stored.through_day, stored.through_id) if stored else (period.first_day, 0)
        games = games.where(GameRow.day >= start[0], tuple_(GameRow.day, GameRow.id) > start)
        rows = connection.execute(games).all()
    tally = Tally.from_plain(stored.tally) if stored else Tally(is_rated=period == ALL_TIME)
    # Storing is worth a write only once it spares the next reader as many games again.
    settled = rows[:-FRESH_GAMES]
    last_settled = settled[-1] if len(settled) > FRESH_GAMES else None
    for row in rows:
        tally.add(Result.from_plain(row.result), row.address, row.day)
        if row is last_settled:
            # The statistics are right without it, so a full disk needn't spoil the page.
            with suppress(Fault):
                _save(database, period_key, edition, tally, (row.day, row.id))
    return tally


def _save(
    database: Database,
    period_key: dict[str, Any],
    edition: int | None,
    tally: Tally,
    through: tuple[date, int],
) -> None:
    scorebook_id = period_key["scorebook_id"]
    unchanged = update(ScorebookRow).filter_by(id=scorebook_id, edition=edition)
    own = TallyRow.scorebook_id == scorebook_id
    stale = (
        select(TallyRow.made_at)
        .where(own)
        .order_by(TallyRow.made_at.desc())
        .offset(MOST_STORED)
        .limit(1)
    )
    row = {"through_day": through[0], "through_id": through[1], "made_at": datetime.now(UTC)}
    with database.writing() as connection:
        # The update also locks the scorebook, so that no result changes before this commits.
        if connection.execute(unchanged.values(edition=edition)).rowcount:
            connection.execute(delete(TallyRow).filter_by(**period_key))
            connection.execute(
                delete(TallyRow).where(own, TallyRow.made_at <= stale.scalar_subquery())
            )
            connection.execute(insert(TallyRow), period_key | row | {"tally": asdict(tally)})
