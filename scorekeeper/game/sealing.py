"""Simultaneous bids stay hidden until all are in."""

from dataclasses import replace

from scorekeeper.game.entries import Bid, CorrectBid, Entry, Undo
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


def public_entries(game: Game, sheet: Sheet) -> list[int]:
    """The indexes of a history that can be shown: without hidden bids, and the undos of those."""
    shown: list[int] = []
    undoable: list[bool] = []
    for index, entry in enumerate(game.entries):
        is_hidden = undoable.pop() if isinstance(entry, Undo) else is_sealed(entry, sheet)
        if not isinstance(entry, Undo):
            undoable.append(is_hidden)
        if not is_hidden:
            shown.append(index)
    return shown
