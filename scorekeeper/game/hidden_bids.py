"""Simultaneous bids stay hidden until all are in. Pages and downloads get a game without them."""

from collections.abc import Collection

from scorekeeper.game.entries import (
    Bid,
    CorrectBid,
    CorrectMisses,
    Entry,
    HiddenBid,
    Misses,
    Undo,
    in_force,
)
from scorekeeper.game.game import Game
from scorekeeper.game.sheet import Sheet
from scorekeeper.rules.bidding import TOGETHER


def hand_with_hidden_bids(sheet: Sheet) -> int | None:
    """The number of the hand whose simultaneous bids aren't all in yet, if there is one."""
    hand = sheet.record.open_hand
    return hand.number if sheet.rules.bidding == TOGETHER and not hand.is_bid else None


def is_hidden(entry: Entry, sheet: Sheet) -> bool:
    return isinstance(entry, Bid | CorrectBid) and entry.hand == hand_with_hidden_bids(sheet)


def redacted(game: Game, sheet: Sheet, own_seats: Collection[int] = ()) -> Game:
    """The game with a placeholder for each hidden bid, but for those of the reader's own seats."""
    hand = hand_with_hidden_bids(sheet)
    if hand is None:
        return game

    def shown(entry: Entry) -> Entry:
        if isinstance(entry, Bid | CorrectBid) and entry.hand == hand:
            return entry if entry.player in own_seats else HiddenBid(hand, entry.player)
        return entry

    # Misses that were noted before a misdeal need their bids, which everybody has seen.
    facts = in_force(game.entries).items()
    seen = max(
        (n for n, fact in facts if isinstance(fact, Misses | CorrectMisses) and fact.hand == hand),
        default=0,
    )
    return game.as_of(seen).after(*map(shown, game.entries[seen:]))


def storable_indexes(game: Game) -> list[int]:
    """Which entries of a redacted game a file can hold: no placeholder, and no undo of one."""
    indexes: list[int] = []
    are_placeholders: list[bool] = []
    for index, entry in enumerate(game.entries):
        if isinstance(entry, Undo):
            is_left_out = are_placeholders.pop()
        else:
            is_left_out = isinstance(entry, HiddenBid)
            are_placeholders.append(is_left_out)
        if not is_left_out:
            indexes.append(index)
    return indexes
