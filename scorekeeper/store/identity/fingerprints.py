"""Fingerprints, by which a game is recognised in a file that gives it no identity."""

import json
from collections.abc import Callable
from datetime import date
from hashlib import sha256

from scorekeeper.game.archived_game import ArchivedGame
from scorekeeper.game.game import Game
from scorekeeper.game.hand import Hand
from scorekeeper.game.record import Record
from scorekeeper.rules.players import likeness


def of_play(game: Game, person_of: Callable[[str], str] = likeness) -> str:
    """A digest of who bid and took what, without seats and scoring, which may be guesses."""
    record = Record(game)
    names = [person_of(name) for name in record.names]
    hands = [
        sorted((names[p], bid, _took(hand, p)) for p, bid in hand.bids.items())
        for hand in record.hands
    ]
    return sha256(json.dumps([sorted(names), hands]).encode()).hexdigest()[:32]


def _took(hand: Hand, player: int) -> int | str:
    return "missed" if player in hand.possible else hand.tricks.get(player, -1)


def on_arrival(archived: ArchivedGame) -> str | None:
    """The play and the day that an imported game came with. It is stored, so it must not change.

    A game with an identity says so itself. In an older one, the entries that were imported are
    those that share the time of its start, and a date that it came with gave it a start at noon.
    """
    if archived.identity:
        return archived.arrival
    game, started_at, day = archived.game, archived.started_at, archived.details.day
    if started_at:
        if game.agreement:
            return None
        game = game.as_of(list(archived.times).count(started_at))
        day = archived.known_day if started_at.microsecond else started_at.date()
    return f"{of_play(game)}/{day or ''}"


def parts_of(arrival: str) -> tuple[str, str]:
    """Its play, and its day or nothing."""
    play, _slash, day = arrival.partition("/")
    return play, day


def may_be_one_day(one: date | str | None, other: date | str | None) -> bool:
    return not one or not other or str(one) == str(other)
