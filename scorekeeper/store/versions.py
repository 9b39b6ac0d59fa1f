"""Which tables a database has. Reading that changes nothing, and needs no Alembic."""

from pathlib import Path

from sqlalchemy import Connection, inspect

from scorekeeper.rules.refusal import Refusal
from scorekeeper.rules.words import quoted

MIGRATIONS = Path(__file__).with_name("migrations")
# Each migration's file name begins with its version.
VERSIONS = sorted(path.name[:4] for path in MIGRATIONS.glob("versions/[0-9]*.py"))
LATEST = VERSIONS[-1]


def version_in(connection: Connection) -> str | None:
    """None for a database that isn't set up yet. One from a newer release is refused."""
    if not inspect(connection).has_table("alembic_version"):
        return None
    found: str | None = connection.exec_driver_sql(
        "SELECT version_num FROM alembic_version"
    ).scalar()
    if found and found not in VERSIONS:
        raise Refusal(
            f"The database is from a newer version of this app: its format is {quoted(found)}, "
            f"and this version knows up to {quoted(LATEST)}. It is unchanged. Upgrade the app."
        )
    return found
