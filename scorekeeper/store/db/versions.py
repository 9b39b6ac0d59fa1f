"""Which tables a database has. Reading that changes nothing, and needs no Alembic."""

from pathlib import Path

from sqlalchemy import (
    Column,
    Connection,
    MetaData,
    PrimaryKeyConstraint,
    String,
    Table,
    inspect,
    select,
)

from scorekeeper.language.formats import quoted
from scorekeeper.rules.refusal import Refusal
from scorekeeper.store.db.tables import Base

MIGRATIONS = Path(__file__).with_name("migrations")
# Each migration's file name begins with its version.
VERSIONS = sorted(path.name[:4] for path in MIGRATIONS.glob("versions/[0-9]*.py"))
LATEST = VERSIONS[-1]

VERSION_TABLE = Table(
    "alembic_version",
    MetaData(),
    Column("version_num", String(32)),
    PrimaryKeyConstraint("version_num", name="alembic_version_pkc"),
)


def version_in(connection: Connection) -> str | None:
    """None for a database that isn't set up yet. One from a newer release is refused."""
    tables = inspect(connection).get_table_names()
    is_set_up = VERSION_TABLE.name in tables
    found: str | None = connection.scalar(select(VERSION_TABLE)) if is_set_up else None
    if not found and (taken := set(tables) & set(Base.metadata.tables)):
        raise Refusal(
            f"The database is another program's: it has its own table {quoted(min(taken))}."
        )
    if found and found not in VERSIONS:
        raise Refusal(
            f"The database is from a newer version of this app: its format is {quoted(found)}, "
            f"and this version knows up to {quoted(LATEST)}. It is unchanged. Upgrade the app."
        )
    return found
