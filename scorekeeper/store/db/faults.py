"""The ways in which a database can fail through no mistake of the request."""

import sqlite3
from enum import Enum

from sqlalchemy import exc

from scorekeeper.language.messages import lazy


class Cause(Enum):
    """Why the database failed. As text it is a sentence in the reader's language."""

    FULL = lazy("The server's disk is full.")
    BAD_DISK = lazy("The server's disk is full or failing.")
    LOCKED = lazy("The database is locked by other work.")
    READ_ONLY = lazy("The database is read-only.")
    UNREACHABLE = lazy("The database can't be reached.")
    CANNOT_OPEN = lazy("The database file can't be opened.")
    DAMAGED = lazy("The database file is damaged, or is no database.")
    FORBIDDEN = lazy("The database doesn't allow the server to do that.")

    def __str__(self) -> str:
        return str(self.value)


# The causes that other modules ask about.
FULL, LOCKED, DAMAGED = Cause.FULL, Cause.LOCKED, Cause.DAMAGED

_SQLITE_CODES = {
    sqlite3.SQLITE_FULL: Cause.FULL,
    sqlite3.SQLITE_IOERR: Cause.BAD_DISK,
    sqlite3.SQLITE_BUSY: Cause.LOCKED,
    sqlite3.SQLITE_LOCKED: Cause.LOCKED,
    sqlite3.SQLITE_READONLY: Cause.READ_ONLY,
    sqlite3.SQLITE_CANTOPEN: Cause.CANNOT_OPEN,
    sqlite3.SQLITE_CORRUPT: Cause.DAMAGED,
    sqlite3.SQLITE_NOTADB: Cause.DAMAGED,
}
_POSTGRESQL_STATES = {
    "53100": Cause.FULL,
    "58030": Cause.BAD_DISK,
    "55P03": Cause.LOCKED,
    "40P01": Cause.LOCKED,
    "25006": Cause.READ_ONLY,
    "42501": Cause.FORBIDDEN,
}


class Fault(Exception):
    """The database couldn't do its work. The same request may succeed later."""

    def __init__(self, cause: Cause, detail: str = "") -> None:
        super().__init__(cause.value.message)
        self.cause = cause
        self.detail = " ".join(detail.split())
        """The driver's words, for whoever runs the server."""
        self.may_be_saved = False
        """The connection broke during a commit, so its outcome is unknown."""

    @property
    def in_full(self) -> str:
        """In English and with the driver's words, for a log or a command."""
        return f"{self} ({self.detail})" if self.detail else str(self)


def fault_of(error: BaseException) -> Fault | None:
    """None for any other error, such as a broken constraint or a bug."""
    if isinstance(error, exc.TimeoutError):
        return Fault(LOCKED, "every connection is in use")
    origin = error.orig if isinstance(error, exc.DBAPIError) else error
    if isinstance(origin, sqlite3.Error):
        # The low byte is the primary code.
        cause = _SQLITE_CODES.get(getattr(origin, "sqlite_errorcode", 0) & 0xFF)
    else:
        # By name, since psycopg may not be installed.
        is_operational = any(kind.__name__ == "OperationalError" for kind in type(error).__mro__)
        otherwise = Cause.UNREACHABLE if is_operational else None
        cause = _POSTGRESQL_STATES.get(getattr(origin, "sqlstate", ""), otherwise)
    return Fault(cause, str(origin).partition("\n")[0]) if cause else None
