"""Who sits where, and who plays which hand."""

from dataclasses import dataclass, replace
from typing import Self, assert_never

from scorekeeper.game.entries import Join, Leave, Rejoin, Reseat, SeatChange, SitOut
from scorekeeper.rules.bidding import from_left_of


@dataclass(frozen=True)
class Seating:
    ring: tuple[int, ...]
    """Everybody on the sheet, clockwise, whether they are still here or not."""
    moves: tuple[tuple[int, int, bool], ...] = ()
    """From this hand on, this player is here or is not. The latest that applies holds."""
    sitting_out: frozenset[tuple[int, int]] = frozenset()

    def at_table(self, hand: int) -> tuple[int, ...]:
        if not self.moves:
            return self.ring
        here = {player: is_here for since, player, is_here in self.moves if since <= hand}
        return tuple(player for player in self.ring if here.get(player, True))

    def playing(self, hand: int) -> tuple[int, ...]:
        return tuple(p for p in self.at_table(hand) if (hand, p) not in self.sitting_out)

    def left_of(self, player: int, hand: int) -> tuple[int, ...]:
        """Those who play the hand, clockwise from this player's left."""
        clockwise = from_left_of(player, self.ring)
        if not self.moves and not self.sitting_out:
            return clockwise
        playing = self.playing(hand)
        return tuple(other for other in clockwise if other in playing)

    def after(self, change: SeatChange) -> Self:
        match change:
            case Join():
                newcomer = len(self.ring)
                return self._move(0, newcomer, False)._seat(change, newcomer)
            case Rejoin():
                return self._seat(change, change.player)
            case Leave():
                return self._move(change.hand, change.player, False)
            case SitOut():
                return replace(self, sitting_out=self.sitting_out | {(change.hand, change.player)})
            case Reseat():
                gone = (player for player in self.ring if player not in change.order)
                return replace(self, ring=(*change.order, *gone))
            case _:
                assert_never(change)

    def _move(self, hand: int, player: int, is_here: bool) -> Self:
        return replace(self, moves=(*self.moves, (hand, player, is_here)))

    def _seat(self, change: Join | Rejoin, player: int) -> Self:
        ring = [other for other in self.ring if other != player]
        ring.insert(ring.index(change.left_of) + 1, player)
        return replace(self._move(change.hand, player, True), ring=tuple(ring))
