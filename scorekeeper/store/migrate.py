"""Bringing a database up to today's tables."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from alembic import command
from alembic.config import Config
from sqlalchemy import Connection

from scorekeeper.store.database import Database


def migrate(database: Database, revision: str = "head") -> None:
    config = Config()
    scripts = Path(__file__).with_name("migrations")
    config.set_main_option("script_location", str(scripts).replace("%", "%%"))
    with _altering(database) as connection:
        config.attributes["connection"] = connection
        command.upgrade(config, revision)


@contextmanager
def _altering(database: Database) -> Iterator[Connection]:
    """One transaction for all steps, so that a failed upgrade leaves the database as it was."""
    if not database.is_sqlite:
        with database.writing() as connection:
            yield connection
        return
    # SQLite alters a table by copying and dropping it, and with foreign keys on, the drop
    # deletes the table's children. The pragma is ignored inside a transaction.
    with database.engine.connect().execution_options(writing=True) as connection:
        connection.connection.cursor().execute("PRAGMA foreign_keys = OFF")
        connection.detach()
        with connection.begin():
            yield connection
            if connection.exec_driver_sql("PRAGMA foreign_key_check").first():
                raise RuntimeError("The upgrade would leave rows without their parent.")
