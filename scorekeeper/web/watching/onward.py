"""Following a table from one game to the next."""

from flask import Blueprint, redirect, request, url_for
from werkzeug import Response

from scorekeeper.store.games import StoredGame
from scorekeeper.store.watching import next_games
from scorekeeper.web import access
from scorekeeper.web.storage import database, game_cache

blueprint = Blueprint("onward", __name__)

_FOLLOWING_PAGES = ("table.show", "sheet.show")


def lead_on(earlier: str, later: str) -> None:
    """Only a game's owner has "Play again", and may send its watchers to another game."""
    stored = game_cache().load(earlier)
    if stored and access.role_in(stored).owns:
        next_games.link(database(), earlier, later)


@blueprint.before_app_request
def go_onward() -> Response | None:
    """With no later game, `?onward` is the page itself."""
    if request.endpoint not in _FOLLOWING_PAGES or "onward" not in request.args:
        return None
    latest = next_games.latest_after(database(), (request.view_args or {})["address"])
    return redirect(_same_page_of(latest), 303) if latest else None


@blueprint.app_template_global()
def refresh_address(stored: StoredGame) -> str:
    """A page that was opened after the next game had begun is a look back, and stays."""
    return _same_page_of(stored.address, is_following=not stored.next)


def _same_page_of(address: str, is_following: bool = False) -> str:
    endpoint = request.endpoint if request.endpoint in _FOLLOWING_PAGES else "table.show"
    flags = {"watch": "watch" in request.args, "onward": is_following}
    query = "&".join(flag for flag, is_set in flags.items() if is_set)
    return url_for(endpoint, address=address) + (f"?{query}" if query else "")
