"""Saving a new game once, however often its form is sent."""

import hmac
import json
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
    `asked_for` holds only what JSON can.
    """
    limits.spend(limits.GAMES)
    scorebook = own_scorebook(ticket)
    address = _token(ticket, "game", scorebook.id, asked_for)
    try:
        games.create(database(), scorebook.id, address, game)
    except games.AlreadyTaken:
        if game_at(address).game.entries:
            # That one is being played, so this is an old page starting another game.
            return open_table(game, address, asked_for)
    return redirect(url_for("table.show", address=address), 303)


def own_scorebook(ticket: str) -> Scorebook:
    """This browser's current scorebook, which is created if it has none."""
    if access.held():
        scorebook = access.current_scorebook()
    else:
        limits.spend(limits.SCOREBOOKS)
        scorebook = scorebooks.create(database(), _token(ticket, "key"))
    access.hold(scorebook)
    return scorebook


def _token(ticket: str, *facts: object) -> str:
    """An unguessable token, the same whenever this session sends the same ticket and facts."""
    message = json.dumps([session.get("csrf_token"), ticket, *facts], sort_keys=True).encode()
    digest = hmac.digest(current_app.config["SECRET_KEY"].encode(), message, "sha256")
    return urlsafe_b64encode(digest[:16]).decode().rstrip("=")
