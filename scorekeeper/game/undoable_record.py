"""A record that can take an entry back without a replay, for walking through a game's history."""

from typing import Any, NamedTuple

from scorekeeper.game.entries import Correction, Entry, Undo
from scorekeeper.game.game import Game
from scorekeeper.game.hand import Hand
from scorekeeper.game.record import Record


class _Before(NamedTuple):
    """What one entry can change, as it was."""

    attributes: dict[str, Any]
    """The record replaces each of these whole, apart from its three lists."""
    hands: list[Hand]
    hands_dealt: int
    notes: int


class UndoableRecord(Record):
    def __init__(self, game: Game) -> None:
        super().__init__(game.as_of(0))
        self._befores: list[_Before] = []
        for entry in game.entries:
            self.enter(entry)

    def enter(self, entry: Entry) -> None:
        if isinstance(entry, Undo):
            return self._undo()
        touched = [self.open_hand]
        if isinstance(entry, Correction):
            touched.append(self.hands[entry.hand - 1])
        hands = [hand.copy() for hand in touched]
        self._befores.append(_Before(dict(vars(self)), hands, len(self.hands), len(self.notes)))
        return self.write(entry)

    def _undo(self) -> None:
        before = self._befores.pop()
        vars(self).update(before.attributes)
        del self.facts[-1], self.notes[before.notes :], self.hands[before.hands_dealt :]
        for hand in before.hands:
            self.hands[hand.number - 1] = hand
