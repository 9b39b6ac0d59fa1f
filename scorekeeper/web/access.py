"""Permissions, from the keys to scorebooks and to single games in a browser's cookies.

A reply that carries a new key can be lost. So a key that a browser asks for is not drawn at
random: it follows from that browser's session, and any later request works it out again.
"""

import re
from dataclasses import dataclass
from datetime import timedelta
from hmac import compare_digest

from flask import Flask, Response, abort, g, request, session, url_for

from scorekeeper.language.messages import _, lazy
from scorekeeper.store import passes, scorebooks
from scorekeeper.store.games import StoredGame
from scorekeeper.store.scorebooks import Scorebook
from scorekeeper.web import sessions
from scorekeeper.web.storage import database, game_at

SCOREBOOKS = "scorebooks"
PASSES = "passes"
TABLE_KEYS = "table_keys"
# A pass's cookie goes only to its own game. This one tells the home page, and opens nothing.
GUEST_GAMES = "guest_games"
MOST_GUEST_GAMES = 12
# The longest that browsers allow. It starts again whenever the home page is opened.
COOKIE_LIFE = timedelta(days=400)
MOST_KEYS = 100
# A slow reply can put an older cookie back, so a cookie may be more than one key behind.
MOST_MISSED = 3
KEY = re.compile(r"[\w-]{22}", re.ASCII)
ADDRESS_AND_KEY = re.compile(rf"({KEY.pattern}):({KEY.pattern})", re.ASCII)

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
        g.scorebooks = _find_scorebooks()
        if any(is_recovered(scorebook) for scorebook in g.scorebooks):
            _keep_scorebooks()
    found: list[Scorebook] = g.scorebooks
    return found


def is_recovered(scorebook: Scorebook) -> bool:
    """Whether the browser came without this held scorebook's key, having missed a reply."""
    return scorebook.key not in _keys(SCOREBOOKS)


def has_room_for(scorebook: Scorebook) -> bool:
    return scorebook in held() or len(held()) < MOST_KEYS


def hold(scorebook: Scorebook) -> None:
    """Make this the browser's current scorebook, and save its key in the cookie."""
    g.scorebooks = [scorebook, *(other for other in held() if other.id != scorebook.id)]
    _keep_scorebooks()


def hold_pass(stored: StoredGame, key: str) -> None:
    given = [one.key for one in passes.of(database(), stored.id)]
    live = [key, *(other for other in _keys(PASSES) if other in given)]
    _keep_keys(PASSES, live, url_for("table.show", address=stored.address))
    _note_guest_game(stored, [key])


def hold_table_key(key: str, tournament_path: str) -> None:
    _keep_keys(TABLE_KEYS, [key], tournament_path)


def table_keys() -> list[str]:
    """The keys of the cards that this browser has scanned, sent only to their tournament."""
    return _keys(TABLE_KEYS)


def guest_passes() -> list[tuple[str, str]]:
    """The game's address and the key of the latest passes that this browser says it has."""
    return ADDRESS_AND_KEY.findall(request.cookies.get(GUEST_GAMES, ""))[:MOST_GUEST_GAMES]


def first_key() -> str:
    """The key of the scorebook that this browser gets if it has none."""
    return sessions.token("first key", session.get("first_keys_spent", 0))


def key_after(key: str) -> str:
    """The key that this browser, and no other, would replace this one with."""
    return sessions.token("key after", key)


def role_in(stored: StoredGame) -> Role:
    if _owns(stored):
        return Role(owns=True, keeps_score=True)
    keys = _keys(PASSES)
    if not keys:
        return Role()
    live = [one for one in passes.of(database(), stored.id) if one.key in keys]
    _note_guest_game(stored, [one.key for one in live])
    # The pencil is the pass that has no player.
    players = [one.player for one in live]
    return Role(keeps_score=None in players, seats=tuple(p for p in players if p is not None))


def keys_to(stored: StoredGame) -> frozenset[str]:
    """The keys that give this browser its role in the game. A watcher has none."""
    if _owns(stored):
        return frozenset([stored.scorebook_key])
    keys = _keys(PASSES)
    return frozenset(keys and [p.key for p in passes.of(database(), stored.id) if p.key in keys])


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


def _note_guest_game(stored: StoredGame, keys: list[str]) -> None:
    noted, live = guest_passes(), [(stored.address, key) for key in keys[:MOST_GUEST_GAMES]]
    if not set(live) <= set(noted):
        latest = list(dict.fromkeys([*live, *noted]))[:MOST_GUEST_GAMES]
        set_cookie(GUEST_GAMES, ".".join(map(":".join, latest)), "/")


def _owns(stored: StoredGame) -> bool:
    keys = _keys(SCOREBOOKS)
    if _is_among(stored.scorebook_key, keys):
        return True
    # Working the keys out first spares a watcher's page the queries.
    missed = _unclaimed_first_key() + [later for key in keys for later in _keys_after(key)]
    if not _is_among(stored.scorebook_key, missed):
        return False
    return any(scorebook.id == stored.scorebook_id for scorebook in held())


def _is_among(key: str, keys: list[str]) -> bool:
    return any(compare_digest(key, other) for other in keys)


def _find_scorebooks() -> list[Scorebook]:
    found, dead = [], []
    for key in _keys(SCOREBOOKS):
        if opened := scorebooks.opened_by(database(), [key]):
            found += opened
        else:
            dead.append(key)
            found += scorebooks.opened_by(database(), _keys_after(key))
    # Others may know a key that was replaced or erased, so it is never given to a new scorebook.
    while dead and first_key() in dead:
        session["first_keys_spent"] = session.get("first_keys_spent", 0) + 1
    return list(dict.fromkeys(found)) or scorebooks.opened_by(database(), _unclaimed_first_key())


def _unclaimed_first_key() -> list[str]:
    return [first_key()] if sessions.has_begun() else []


def _keys_after(key: str) -> list[str]:
    """The next few keys, if this browser has been the one to replace them."""
    keys = [key]
    while sessions.has_begun() and len(keys) <= MOST_MISSED:
        keys.append(key_after(keys[-1]))
    return keys[1:]


def _keep_scorebooks() -> None:
    _keep_keys(SCOREBOOKS, [scorebook.key for scorebook in held()], "/")


def _keep_keys(cookie: str, live: list[str], path: str) -> None:
    # Unknown keys get what room is left: cookies ignore the port, so they may be another server's.
    keys = list(dict.fromkeys([*live, *_keys(cookie)]))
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
