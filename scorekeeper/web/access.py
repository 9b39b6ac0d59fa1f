"""Permissions, from the keys to scorebooks and to single games in a browser's cookies."""

import re
from dataclasses import dataclass
from datetime import timedelta
from hmac import compare_digest

from flask import Flask, Response, abort, g, request, url_for

from scorekeeper.language.messages import _, lazy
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

ONLY_WATCHING = lazy("Only this game's scorekeeper can do that. You can watch it and download it.")
ONLY_THE_OWNER = lazy("Only somebody who has this game's scorebook can do that.")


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
    """Make this the browser's current scorebook, and save its key in the cookie."""
    g.scorebooks = [scorebook, *(other for other in held() if other.id != scorebook.id)]
    _keep_key(SCOREBOOKS, scorebook.key, "/")


def hold_pass(stored: StoredGame, key: str) -> None:
    _keep_key(PASSES, key, url_for("table.show", address=stored.address))


def role_in(stored: StoredGame) -> Role:
    if any(compare_digest(key, stored.scorebook_key) for key in _keys(SCOREBOOKS)):
        return Role(owns=True, keeps_score=True)
    keys = _keys(PASSES)
    if not keys:
        return Role()
    # The pencil is the pass that has no player.
    players = [one.player for one in passes.of(database(), stored.id) if one.key in keys]
    return Role(keeps_score=None in players, seats=tuple(p for p in players if p is not None))


def game_to_score(address: str) -> StoredGame:
    stored = game_at(address)
    return stored if role_in(stored).keeps_score else abort(403, str(ONLY_WATCHING))


def own_game(address: str) -> StoredGame:
    stored = game_at(address)
    return stored if role_in(stored).owns else abort(403, str(ONLY_THE_OWNER))


def current_scorebook() -> Scorebook:
    if not held():
        abort(403, _("This browser has no scorebook yet. Start a game."))
    return held()[0]


def current_id() -> int:
    """The current scorebook's id, for queries. Without one it is 0, which matches no rows."""
    return held()[0].id if held() else 0


def set_cookie(name: str, value: str, path: str) -> None:
    g.setdefault("cookies", {})[name] = (value, path)


def _keys(cookie: str) -> list[str]:
    keys = request.cookies.get(cookie, "").split(".")
    return [key for key in keys if KEY.fullmatch(key)][:MOST_KEYS]


def _keep_key(cookie: str, key: str, path: str) -> None:
    # Unknown keys are kept: cookies ignore the port, so they may belong to another server.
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
