"""What can go wrong with a database that is no fault of the request, in plain words."""

import sqlite3

from sqlalchemy import exc

FULL = "The server's disk is full."
BAD_DISK = "The server's disk is full or failing."
LOCKED = "The database is locked by other work."
READ_ONLY = "The database is read-only."
UNREACHABLE = "The database can't be reached."
DAMAGED = "The database file is damaged, or is no database."

_SQLITE_CODES = {
    sqlite3.SQLITE_FULL: FULL,
    sqlite3.SQLITE_IOERR: BAD_DISK,
    sqlite3.SQLITE_BUSY: LOCKED,
    sqlite3.SQLITE_LOCKED: LOCKED,
    sqlite3.SQLITE_READONLY: READ_ONLY,
    sqlite3.SQLITE_CANTOPEN: "The database file can't be opened.",
    sqlite3.SQLITE_CORRUPT: DAMAGED,
    sqlite3.SQLITE_NOTADB: DAMAGED,
}
_POSTGRESQL_STATES = {
    "53100": FULL,
    "58030": BAD_DISK,
    "55P03": LOCKED,
    "40P01": LOCKED,
    "25006": READ_ONLY,
    "42501": "The database doesn't allow the server to do that.",
}


class Fault(Exception):
    """The database couldn't do its work. The same request may succeed later."""

    def __init__(self, cause: str, detail: str = "") -> None:
        super().__init__(cause)
        self.cause = cause
        self.detail = " ".join(detail.split())
        """The driver's words, for whoever runs the server."""
        self.may_be_saved = False
        """The connection broke during a commit, so its outcome is unknown."""

    @property
    def in_full(self) -> str:
        return f"{self.cause} ({self.detail})" if self.detail else self.cause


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
        otherwise = UNREACHABLE if is_operational else None
        cause = _POSTGRESQL_STATES.get(getattr(origin, "sqlstate", ""), otherwise)
    return Fault(cause, str(origin).partition("\n")[0]) if cause else None
