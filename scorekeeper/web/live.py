"""Pages that are asked for again and again. While the game is unchanged, that costs one read."""

from collections.abc import Callable
from functools import wraps

from flask import Response, make_response, request
from flask.typing import ResponseReturnValue

from scorekeeper.store import games
from scorekeeper.store.games import StoredGame
from scorekeeper.web.storage import database, game_at


def live(view: Callable[[StoredGame], ResponseReturnValue]) -> Callable[[str], Response]:
    """A view of a game, with the game's revision as its ETag."""

    @wraps(view)
    def answer(address: str) -> Response:
        revision = games.revision_of(database(), address) if request.if_none_match else None
        if revision is not None and request.if_none_match.contains_weak(str(revision)):
            response = Response(status=304)
        else:
            stored = game_at(address)
            response, revision = make_response(view(stored)), stored.revision
        response.set_etag(str(revision), weak=True)
        return response

    return answer
