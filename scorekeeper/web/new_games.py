"""Saving a new game once, however often its form is sent."""

from flask import redirect, url_for
from werkzeug import Response

from scorekeeper.game.checks import play
from scorekeeper.game.game import Game
from scorekeeper.store import games, scorebooks
from scorekeeper.store.games import StoredGame
from scorekeeper.store.scorebooks import Scorebook
from scorekeeper.web import access, sessions
from scorekeeper.web.middleware import limits
from scorekeeper.web.storage import database, game_at, game_cache
from scorekeeper.web.watching import onward


def open_table(game: Game, ticket: str, asked_for: object, previous: str | None = None) -> Response:
    """Keep the game in this browser's scorebook, and go to it.

    The address follows from the form's ticket and from what was asked for. So a double tap on
    Start arrives at one game, even if the first reply was lost. `asked_for` holds only what JSON
    can.
    """
    limits.spend(limits.GAMES)
    scorebook = own_scorebook()
    address = sessions.token(ticket, "game", scorebook.id, asked_for)
    try:
        games.create(database(), scorebook.id, address, game)
    except games.AlreadyTaken:
        if scorebooks.of_deleted_game(database(), address) or game_at(address).game.entries:
            # That one has been deleted or played, so this is an old page starting another game.
            return open_table(game, address, asked_for, previous)
    if previous:
        onward.lead_on(previous, address)
    return redirect(url_for("table.show", address=address), 303)


def play_again(stored: StoredGame, ticket: str) -> Response:
    """If another phone has just started the same game, both go to that one."""
    game = play.again(stored.sheet)
    waiting = game_cache().load(stored.next) if stored.next else None
    if waiting and waiting.game == game and access.role_in(waiting).owns:
        return redirect(url_for("table.show", address=waiting.address), 303)
    return open_table(game, ticket, asked_for=stored.address, previous=stored.address)


def own_scorebook() -> Scorebook:
    """This browser's current scorebook, which is created if it has none."""
    if access.held():
        scorebook = access.current_scorebook()
    else:
        limits.spend(limits.SCOREBOOKS)
        scorebook = scorebooks.create(database(), access.first_key())
    access.hold(scorebook)
    return scorebook
