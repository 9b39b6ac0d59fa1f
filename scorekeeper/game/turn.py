"""The one question that the table has to answer next."""

from dataclasses import dataclass
from typing import Literal

from scorekeeper.game.hand import Hand
from scorekeeper.rules.bidding import forbidden_bid
from scorekeeper.rules.house import HouseRules

Phase = Literal["bid", "tricks"]


@dataclass(frozen=True)
class Turn:
    hand: Hand
    phase: Phase
    player: int
    forbidden_bid: int | None = None

    def allows(self, number: int) -> bool:
        if self.phase == "bid":
            return 0 <= number <= self.hand.cards and number != self.forbidden_bid
        return 0 <= number <= self.hand.tricks_left

    @property
    def takers(self) -> tuple[int, ...]:
        """In a one-card hand, those who may be named as having taken the trick."""
        if self.phase != "tricks" or self.hand.cards != 1:
            return ()
        return tuple(player for player in self.hand.order if player not in self.hand.tricks)


def next_turn(hand: Hand, rules: HouseRules) -> Turn:
    if hand.is_bid:
        return Turn(hand, "tricks", next(p for p in hand.order if p not in hand.tricks))
    player = next(p for p in hand.order if p not in hand.bids)
    return Turn(hand, "bid", player, forbidden_for(hand, rules, player))


def forbidden_for(hand: Hand, rules: HouseRules, player: int) -> int | None:
    """What the hook forbids this player, given everybody else's bid."""
    others = [bid for bidder, bid in hand.bids.items() if bidder != player]
    if not rules.hook or player != hand.dealer or len(others) < len(hand.order) - 1:
        return None
    return forbidden_bid(hand.cards, others)
