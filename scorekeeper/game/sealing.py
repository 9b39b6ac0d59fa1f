"""Simultaneous bids stay hidden until all are in."""

from dataclasses import replace

from scorekeeper.game.entries import Bid, CorrectBid, Entry
from scorekeeper.game.game import Game
from scorekeeper.game.sheet import Sheet, replay


def is_sealed(entry: Entry, sheet: Sheet) -> bool:
    return isinstance(entry, Bid | CorrectBid) and entry.hand == sheet.sealed_hand


def without_sealed_bids(sheet: Sheet) -> Sheet:
    """The sheet for a download: as if those bids were not made yet, but for whose turn it is."""
    if sheet.sealed_hand is None:
        return sheet
    facts = (fact for fact in sheet.record.facts if not is_sealed(fact, sheet))
    public = replay(sheet.record.game.after(*facts))
    turn = sheet.turn and replace(sheet.turn, hand=public.record.open_hand)
    return replace(public, turn=turn)


def public_game(game: Game, sheet: Sheet) -> Game:
    """The game for a download, whose entries are those that stand if any bid is hidden."""
    if not any(is_sealed(entry, sheet) for entry in game.entries):
        return game
    return game.as_of(0).after(*without_sealed_bids(sheet).record.facts)
