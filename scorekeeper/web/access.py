"""Who may keep score: a browser that holds the key of the game's scorebook."""

import re
from datetime import timedelta

from flask import Flask, Response, abort, g, request

from scorekeeper.store import scorebooks
from scorekeeper.store.games import StoredGame
from scorekeeper.store.scorebooks import Scorebook
from scorekeeper.web.storage import database, game_at

COOKIE = "scorebooks"
# The longest that browsers allow. It starts again whenever the home page is opened.
COOKIE_LIFE = timedelta(days=400)
ONLY_WATCHING = "Only this game's scorekeeper can do that. You can watch it and download it."
KEY = re.compile(r"[\w-]{22}", re.ASCII)


def init_app(app: Flask) -> None:
    app.after_request(_write_cookie)


def held() -> list[Scorebook]:
    """This browser's scorebooks. New games go into the first."""
    if "scorebooks" not in g:
        g.scorebooks = scorebooks.opened_by(database(), _keys())
    found: list[Scorebook] = g.scorebooks
    return found


def hold(scorebook: Scorebook) -> None:
    """Put a scorebook first. Keys that open nothing here stay: they may be another port's."""
    g.scorebooks = [scorebook, *(other for other in held() if other != scorebook)]
    g.keys_to_keep = [scorebook.key, *(key for key in _keys() if key != scorebook.key)]


def owns(stored: StoredGame) -> bool:
    return any(scorebook.id == stored.scorebook_id for scorebook in held())


def game_to_score(address: str) -> StoredGame:
    stored = game_at(address)
    return stored if owns(stored) else abort(403, ONLY_WATCHING)


def _keys() -> list[str]:
    return [key for key in request.cookies.get(COOKIE, "").split(".") if KEY.fullmatch(key)]


def _write_cookie(response: Response) -> Response:
    if "keys_to_keep" in g:
        response.set_cookie(
            COOKIE,
            ".".join(g.keys_to_keep),
            max_age=COOKIE_LIFE,
            httponly=True,
            samesite="Lax",
            secure=request.is_secure,
        )
    return response
