"""Recording what a form asks for: once, and only in the game that its page showed."""

from collections.abc import Callable
from contextlib import suppress

from flask import flash

from scorekeeper.game.entries import Entry
from scorekeeper.game.game import Game
from scorekeeper.game.sheet import Sheet, replay
from scorekeeper.rules.refusal import Refusal
from scorekeeper.store import games
from scorekeeper.store.games import StoredGame
from scorekeeper.web.storage import database, game_at

Move = Callable[[Sheet], Entry]


class MovedOn(Refusal):
    def __init__(self) -> None:
        super().__init__("The game has moved on, so that tap wasn't recorded. Here it is now.")


def record(stored: StoredGame, seen: int, move: Move) -> None:
    if seen == stored.game.sequence:
        try:
            return games.append(database(), stored, move(stored.sheet))
        except games.AlreadyTaken:
            stored = game_at(stored.address)
    if not _was_recorded(stored.game, seen, move):
        raise MovedOn
    return flash("That tap was already recorded, and the game has moved on.")


def _was_recorded(game: Game, seen: int, move: Move) -> bool:
    with suppress(Refusal):
        return 0 <= seen < game.sequence and move(replay(game.as_of(seen))) == game.entries[seen]
    return False
