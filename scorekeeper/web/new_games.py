"""Keeping a new game once, however often its form is sent."""

import hmac
from base64 import urlsafe_b64encode

from flask import current_app, redirect, session, url_for
from werkzeug import Response

from scorekeeper.game.game import Game
from scorekeeper.store import games, scorebooks
from scorekeeper.store.scorebooks import Scorebook
from scorekeeper.web import access
from scorekeeper.web.middleware import limits
from scorekeeper.web.storage import database, game_at


def open_table(game: Game, ticket: str, asked_for: object) -> Response:
    """Keep the game in this browser's scorebook, and go to it.

    The address, and a first scorebook's key, follow from the form's ticket and from what was
    asked for. So a double tap on Start arrives at one game, even if the first reply was lost.
    """
    limits.spend(limits.GAMES)
    scorebook = own_scorebook(ticket)
    address = _token(f"{scorebook.id} {asked_for!r}", ticket)
    try:
        games.create(database(), scorebook.id, address, game)
    except games.AlreadyTaken:
        if game_at(address).game.entries:
            # That one is being played, so this is an old page starting another game.
            return open_table(game, address, asked_for)
    return redirect(url_for("table.show", address=address), 303)


def own_scorebook(ticket: str) -> Scorebook:
    """This browser's scorebook, which it gets when it first has something to keep."""
    if not (held := access.held()):
        limits.spend(limits.SCOREBOOKS)
    scorebook = held[0] if held else scorebooks.create(database(), _token("key", ticket))
    access.hold(scorebook)
    return scorebook


def _token(purpose: str, ticket: str) -> str:
    message = repr((purpose, ticket, session.get("csrf_token"))).encode()
    digest = hmac.digest(current_app.config["SECRET_KEY"].encode(), message, "sha256")
    return urlsafe_b64encode(digest[:16]).decode().rstrip("=")
