"""The /health address, which says whether the database answers."""

from collections.abc import Iterable
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from flask import Response
from sqlalchemy import select

from scorekeeper.store.db.database import Database
from scorekeeper.store.db.faults import Fault
from scorekeeper.store.db.prepared import Prepared
from scorekeeper.store.db.tables import GameRow

_ANY_GAME = Prepared(select(GameRow.id).limit(1))


def with_health(site: WSGIApplication, database: Database) -> WSGIApplication:
    """Answer /health before Flask, which refuses a probe that doesn't use the site's own name."""

    def answer(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        responder = _health(database) if environ.get("PATH_INFO") == "/health" else site
        return responder(environ, start_response)

    return answer


def _health(database: Database) -> Response:
    try:
        database.glance(_ANY_GAME)
        text, status = "ok", 200
    except Fault as fault:
        text, status = str(fault.cause), 503
    return Response(f"{text}\n", status, {"Cache-Control": "no-store"}, "text/plain")
