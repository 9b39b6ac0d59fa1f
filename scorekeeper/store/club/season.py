"""The results of a scorebook's finished games in a period."""

from collections.abc import Iterator

from sqlalchemy import select

from scorekeeper.game.analysis.result import Result
from scorekeeper.store.db.database import Database
from scorekeeper.store.db.tables import GameRow
from scorekeeper.store.tallies import Period


def results_in(database: Database, scorebook_id: int, period: Period) -> Iterator[Result]:
    """The oldest comes first."""
    query = (
        select(GameRow.result)
        .filter_by(scorebook_id=scorebook_id, deleted_at=None, finished=True)
        .where(GameRow.day.between(period.first_day, period.last_day))
        .order_by(GameRow.day, GameRow.id)
    )
    with database.reading() as connection:
        return map(Result.from_plain, connection.scalars(query).all())
