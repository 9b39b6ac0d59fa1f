"""ETags for the pages that phones poll, and a quick 304 while the game is unchanged."""

import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import wraps
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from flask import Response, make_response
from flask.typing import ResponseReturnValue
from werkzeug.http import parse_etags, quote_etag

from scorekeeper.store import games
from scorekeeper.store.db.database import Database
from scorekeeper.store.db.faults import Fault
from scorekeeper.store.games import StoredGame
from scorekeeper.web.storage import game_at

GAME_PATH = re.compile(r"/games/([\w-]{22})(?:/|$)", re.ASCII)


def live(view: Callable[[StoredGame], ResponseReturnValue]) -> Callable[[str], Response]:
    """A view of a game, with the game's revision as its ETag."""

    @wraps(view)
    def answer(address: str) -> Response:
        stored = game_at(address)
        response = make_response(view(stored))
        response.set_etag(str(stored.revision), weak=True)
        return response

    return answer


def answering_polls(site: WSGIApplication, database: Database) -> WSGIApplication:
    """Most requests are polls that find nothing new. They are answered before Flask sees them."""

    def answer(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        seen = environ.get("HTTP_IF_NONE_MATCH")
        game = GAME_PATH.match(environ.get("PATH_INFO", ""))
        if seen and game and environ["REQUEST_METHOD"] in ("GET", "HEAD"):
            with suppress(Fault):  # Flask will hit the same error, and show its page.
                revision = games.revision_of(database, game[1])
                if revision is not None and parse_etags(seen).contains_weak(str(revision)):
                    start_response("304 Not Modified", [("ETag", quote_etag(str(revision), True))])
                    return []
        return site(environ, start_response)

    return answer
