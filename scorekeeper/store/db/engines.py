"""How each kind of database is connected to, so that a commit is durable and no wait is long."""

import sqlite3
from pathlib import Path
from typing import Any

from sqlalchemy import URL, Dialect, Engine, create_engine, event, make_url
from sqlalchemy.exc import ArgumentError

from scorekeeper.rules.refusal import Refusal

# Shorter than a phone waits for its reply, so that it hears why.
WAIT_SECONDS = 5

_POSTGRESQL = "postgresql+psycopg"
_POSTGRESQL_OPTIONS = {
    "connect_timeout": str(WAIT_SECONDS),
    "tcp_user_timeout": "10000",
    "client_encoding": "utf8",
}


def sqlite_at(path: Path) -> URL:
    return URL.create("sqlite", database=str(path))


def engine_for(address: str | URL) -> Engine:
    url = _understood(address)
    try:
        engine = create_engine(
            url,
            # `Database` begins each transaction itself, and a lone read needs none.
            isolation_level="AUTOCOMMIT",
            # Parameters hold scorebook keys, and errors are logged.
            hide_parameters=True,
            paramstyle="named" if url.drivername == "sqlite" else "pyformat",
            pool_size=8,
            max_overflow=8,
            pool_timeout=WAIT_SECONDS,
            pool_use_lifo=True,
        )
    except ImportError:
        raise Refusal("PostgreSQL needs psycopg: install this app's `postgres` extra.") from None
    if engine.name == "sqlite":
        event.listen(engine, "connect", _prepare_sqlite)
    else:
        event.listen(engine, "do_connect", _connect_to_server)
        event.listen(engine, "connect", _prepare_server)
    return engine


def _understood(address: str | URL) -> URL:
    try:
        url = make_url(address)
    except (ArgumentError, ValueError):
        url = URL.create("unknown")
    # Many hosts hand out postgres://, which SQLAlchemy refuses.
    if url.get_backend_name() in ("postgres", "postgresql"):
        return url.set(drivername=_POSTGRESQL, query={**_POSTGRESQL_OPTIONS, **url.query})
    names_a_file = url.database not in (None, "", ":memory:") and not (url.host or url.query)
    if url.drivername == "sqlite" and names_a_file:
        return url
    # The address isn't repeated, because it may hold a password.
    raise Refusal(
        "The database's address must look like postgresql://user:password@host/name "
        "or sqlite:///path/to/file."
    )


def _prepare_sqlite(connection: sqlite3.Connection, _record: object) -> None:
    connection.execute(f"PRAGMA busy_timeout = {WAIT_SECONDS * 1000}")
    connection.execute("PRAGMA synchronous = FULL")
    # On macOS a plain fsync leaves the data in the drive's cache.
    connection.execute("PRAGMA fullfsync = ON")
    connection.execute("PRAGMA foreign_keys = ON")
    # An erased scorebook must not stay readable in the file's free pages.
    connection.execute("PRAGMA secure_delete = ON")


def _connect_to_server(dialect: Dialect, _record: object, places: Any, options: Any) -> Any:
    try:
        connection: Any = dialect.connect(*places, **options)
    except dialect.loaded_dbapi.ProgrammingError as error:
        raise Refusal(f"The database's address can't be used: {str(error).strip()}.") from None
    # In another, the first name with a letter that it lacks would fail, long after the start.
    if (encoding := connection.info.parameter_status("server_encoding")) != "UTF8":
        connection.close()
        raise Refusal(
            f"The database's encoding is {encoding}, and it must be UTF8. "
            "Make one with `createdb -E UTF8 -T template0`."
        )
    return connection


def _prepare_server(connection: Any, _record: object) -> None:
    connection.execute(f"SET lock_timeout = '{WAIT_SECONDS}s'")
    # Every other value waits for the disk, and some for a standby too.
    if connection.execute("SHOW synchronous_commit").fetchone() == ("off",):
        connection.execute("SET synchronous_commit = on")
