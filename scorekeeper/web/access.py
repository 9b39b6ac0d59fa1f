"""Who may do what. A browser's cookies hold keys: to scorebooks, and to single games."""

import re
from dataclasses import dataclass
from datetime import timedelta
from hmac import compare_digest

from flask import Flask, Response, abort, g, request, url_for

from scorekeeper.store import passes, scorebooks
from scorekeeper.store.games import StoredGame
from scorekeeper.store.scorebooks import Scorebook
from scorekeeper.web.storage import database, game_at

SCOREBOOKS = "scorebooks"
PASSES = "passes"
# The longest that browsers allow. It starts again whenever the home page is opened.
COOKIE_LIFE = timedelta(days=400)
MOST_KEYS = 100
KEY = re.compile(r"[\w-]{22}", re.ASCII)

ONLY_WATCHING = "Only this game's scorekeeper can do that. You can watch it and download it."
ONLY_THE_OWNER = "Only somebody who has this game's scorebook can do that."


@dataclass(frozen=True)
class Role:
    """What a browser may do in one game, besides watching."""

    owns: bool = False
    keeps_score: bool = False
    seats: tuple[int, ...] = ()


def init_app(app: Flask) -> None:
    app.after_request(_write_cookies)


def held() -> list[Scorebook]:
    """This browser's scorebooks. New games go into the first."""
    if "scorebooks" not in g:
        g.scorebooks = scorebooks.opened_by(database(), _keys(SCOREBOOKS))
    found: list[Scorebook] = g.scorebooks
    return found


def hold(scorebook: Scorebook) -> None:
    """Put a scorebook first. Keys that open nothing here stay: they may be another port's."""
    g.scorebooks = [scorebook, *(other for other in held() if other.id != scorebook.id)]
    _keep_key(SCOREBOOKS, scorebook.key, "/")


def hold_pass(stored: StoredGame, key: str) -> None:
    _keep_key(PASSES, key, url_for("table.show", address=stored.address))


def role_in(stored: StoredGame) -> Role:
    if any(compare_digest(key, stored.scorebook_key) for key in _keys(SCOREBOOKS)):
        return Role(owns=True, keeps_score=True)
    keys = _keys(PASSES)
    players = (
        [one.player for one in passes.of(database(), stored.id) if one.key in keys] if keys else []
    )
    return Role(keeps_score=None in players, seats=tuple(p for p in players if p is not None))


def game_to_score(address: str) -> StoredGame:
    stored = game_at(address)
    return stored if role_in(stored).keeps_score else abort(403, ONLY_WATCHING)


def own_game(address: str) -> StoredGame:
    stored = game_at(address)
    return stored if role_in(stored).owns else abort(403, ONLY_THE_OWNER)


def current_scorebook() -> Scorebook:
    return held()[0] if held() else abort(403, "This browser has no scorebook yet. Start a game.")


def current_id() -> int:
    """For reading. A browser without a scorebook reads one that is empty."""
    return held()[0].id if held() else 0


def set_cookie(name: str, value: str, path: str) -> None:
    g.setdefault("cookies", {})[name] = (value, path)


def _keys(cookie: str) -> list[str]:
    return [key for key in request.cookies.get(cookie, "").split(".") if KEY.fullmatch(key)][
        :MOST_KEYS
    ]


def _keep_key(cookie: str, key: str, path: str) -> None:
    keys = [key, *(other for other in _keys(cookie) if other != key)]
    set_cookie(cookie, ".".join(keys[:MOST_KEYS]), path)


def _write_cookies(response: Response) -> Response:
    for name, (value, path) in g.get("cookies", {}).items():
        response.set_cookie(
            name,
            value,
            COOKIE_LIFE,
            path=path,
            httponly=True,
            samesite="Lax",
            secure=request.is_secure,
        )
    return response
