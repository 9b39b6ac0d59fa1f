"""Saving the entry that a form sends, safely against repeats and other phones' taps."""

from collections.abc import Callable

from flask import flash

from scorekeeper.game.checks import play
from scorekeeper.game.entries import Bid, Entry
from scorekeeper.game.hidden_bids import is_hidden
from scorekeeper.game.sheet import Sheet, replay
from scorekeeper.language.messages import Text, _, lazy
from scorekeeper.rules.refusal import Refusal
from scorekeeper.store import games
from scorekeeper.store.games import StoredGame
from scorekeeper.web.storage import game_cache, game_with_hidden_bids

Move = Callable[[Sheet], Entry]

REPEATED = lazy("That tap was already recorded, and the game has moved on.")
BID_IS_IN = lazy("That player's bid was already in, and stays as it was.")


class MovedOn(Refusal):
    def __init__(self) -> None:
        super().__init__(_("The game has moved on, so that tap wasn't recorded. Here it is now."))


def record(address: str, seen: int, move: Move, names_its_player: bool = False) -> None:
    """Save the move as the entry after the `seen` ones that its page showed.

    If the game has moved on, a repeat of a saved entry gets a notice and anything else raises
    MovedOn. A bid that names its player is still saved if the newer entries leave it open.
    """
    stored = game_with_hidden_bids(address)
    entry = _entry_as_seen(stored, seen, move)
    while seen <= stored.game.sequence:
        since = list(stored.game.entries[seen:])
        if names_its_player and isinstance(entry, Bid):
            since = [one for one in since if not play.leaves_bid_open(one, entry, stored.sheet)]
        if since:
            return flash(str(_notice_of_repeat(since[0], entry, stored.sheet)))
        try:
            return game_cache().append(stored, entry)
        except games.AlreadyTaken:
            stored = game_with_hidden_bids(address)
    raise MovedOn  # A restore has taken the game back meanwhile.


def _entry_as_seen(stored: StoredGame, seen: int, move: Move) -> Entry:
    """The entry that the move makes in the game as its page showed it."""
    if seen == stored.game.sequence:
        return move(stored.sheet)
    if not 0 <= seen < stored.game.sequence:
        raise MovedOn
    try:
        return move(replay(stored.game.as_of(seen)))
    except Refusal:
        raise MovedOn from None


def _notice_of_repeat(recorded: Entry, entry: Entry, sheet: Sheet) -> Text:
    # One reply whether the numbers agree or not, or trying each would find a hidden bid.
    is_rebid = (
        isinstance(recorded, Bid) and isinstance(entry, Bid) and recorded.player == entry.player
    )
    if is_rebid and is_hidden(recorded, sheet):
        return BID_IS_IN
    if recorded != entry:
        raise MovedOn
    return REPEATED
