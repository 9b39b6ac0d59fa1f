"""What stands in front of the site: the proxy's headers, the health route and the polls."""

from collections.abc import Iterable
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from flask import Flask, Response
from sqlalchemy import select
from werkzeug.middleware.proxy_fix import ProxyFix

from scorekeeper.store.db.database import Database
from scorekeeper.store.db.faults import Fault
from scorekeeper.store.db.prepared import Prepared
from scorekeeper.store.db.tables import GameRow
from scorekeeper.web.middleware.headers import with_headers
from scorekeeper.web.middleware.polling import answering_polls

_ANY_GAME = Prepared(select(GameRow.id).limit(1))


def init_app(app: Flask) -> None:
    site = with_headers(app.wsgi_app)
    if proxies := app.config["PROXIES"]:
        # Each proxy adds to the list of addresses, but sets the scheme and host anew.
        site = ProxyFix(site, x_for=proxies, x_proto=1, x_host=1)
    database = app.extensions["database"]
    app.wsgi_app = _with_health(answering_polls(site, database), database)  # type: ignore[assignment,method-assign]


def _with_health(site: WSGIApplication, database: Database) -> WSGIApplication:
    """Outside Flask, which would turn away a probe that doesn't use the site's public name."""

    def answer(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        responder = _health(database) if environ.get("PATH_INFO") == "/health" else site
        return responder(environ, start_response)

    return answer


def _health(database: Database) -> Response:
    try:
        database.glance(_ANY_GAME)
        text, status = "ok", 200
    except Fault as fault:
        text, status = fault.cause, 503
    return Response(f"{text}\n", status, {"Cache-Control": "no-store"}, "text/plain")
