"""Connections to PostgreSQL that give up on a server that has stopped answering.

A hung server's system still acknowledges what is sent, so no timeout of TCP's ends the wait,
and none of the server's own can fire.
"""

import threading
import time
from collections.abc import Callable
from typing import Any, TypeVar

import psycopg
from psycopg.abc import PQGen

from scorekeeper.rules.refusal import Refusal
from scorekeeper.store.db.waits import SILENCE_SECONDS, is_long_work

Answer = TypeVar("Answer")

_NO_ANSWER = "the server doesn't answer"
# A server that is down or refuses us says so sooner than this, and can be asked by every request.
_PROMPT_SECONDS = 1
_PAUSE_SECONDS = 1


class WatchedConnection(psycopg.Connection[Any]):
    on_silence: Callable[[], None] | None = None

    def wait(self, gen: PQGen[Answer], *arguments: Any, **options: Any) -> Answer:
        """psycopg does all its waiting here."""
        return super().wait(gen if is_long_work() else self._watched(gen), *arguments, **options)

    def _watched(self, exchange: PQGen[Answer]) -> PQGen[Answer]:
        """psycopg resumes an exchange ten times a second, and says whether the socket is ready."""
        try:
            awaited, heard_at = next(exchange), time.monotonic()
            while time.monotonic() - heard_at < SILENCE_SECONDS:
                ready = yield awaited
                awaited = exchange.send(ready)
                if ready:
                    heard_at = time.monotonic()
        except StopIteration as finished:
            answer: Answer = finished.value
            return answer
        if self.on_silence:
            self.on_silence()
        self.close()
        raise psycopg.OperationalError(_NO_ANSWER)


class Connector:
    """Opens connections. Once the server has been silent, it refuses at once until it answers.

    Otherwise each request in a queue would wait in turn, and the last would hear minutes later.
    """

    def __init__(self, close_idle_connections: Callable[[], None]) -> None:
        self._close_idle_connections = close_idle_connections
        self._outage = threading.Lock()

    def connect(self, _dialect: object, _record: object, _places: object, options: Any) -> Any:
        if self._outage.locked():
            raise psycopg.OperationalError(_NO_ANSWER)
        asked_at = time.monotonic()
        try:
            connection = _connect(options)
        except psycopg.OperationalError:
            if time.monotonic() - asked_at > _PROMPT_SECONDS:
                self._begin_outage(options)
            raise
        connection.on_silence = lambda: self._begin_outage(options)
        return connection

    def _begin_outage(self, options: Any) -> None:
        if self._outage.acquire(blocking=False):
            threading.Thread(target=self._await_server, args=[options], daemon=True).start()
        self._close_idle_connections()

    def _await_server(self, options: Any) -> None:
        try:
            # The pause comes first, so that the request that met the silence can't wait again.
            time.sleep(_PAUSE_SECONDS)
            while _is_silent(options):
                time.sleep(_PAUSE_SECONDS)
        finally:
            self._outage.release()


def _is_silent(options: Any) -> bool:
    asked_at = time.monotonic()
    try:
        with _connect(options) as connection:
            # A pooler accepts the connection by itself.
            connection.execute("SELECT 1")
    except psycopg.Error:
        return time.monotonic() - asked_at > _PROMPT_SECONDS
    return False


def _connect(options: Any) -> WatchedConnection:
    # Behind a pooler, the next transaction's session wouldn't know a prepared statement.
    ours: dict[str, Any] = {"autocommit": True, "prepare_threshold": None}
    try:
        connection = WatchedConnection.connect(**(options | ours))
    except psycopg.ProgrammingError as error:
        raise Refusal(f"The database's address can't be used: {str(error).strip()}.") from None
    # In another, the first name with a letter that it lacks would fail, long after the start.
    if (encoding := connection.info.parameter_status("server_encoding")) != "UTF8":
        connection.close()
        raise Refusal(
            f"The database's encoding is {encoding}, and it must be UTF8. "
            "Make one with `createdb -E UTF8 -T template0`."
        )
    return connection
