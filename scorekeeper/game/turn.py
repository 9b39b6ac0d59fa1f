"""Whose turn it is, and what they may answer."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import takewhile
from typing import Literal

from scorekeeper.game.hand import Hand
from scorekeeper.rules.bidding import TOGETHER, forbidden_bid, zero_is_barred
from scorekeeper.rules.house import HouseRules

Phase = Literal["bid", "tricks"]


@dataclass(frozen=True)
class Turn:
    hand: Hand
    phase: Phase
    player: int
    forbidden_bid: int | None = None
    zero_is_barred: bool = False
    bidders: tuple[int, ...] = ()
    """Who may bid now: the player, or with simultaneous bids all who haven't."""
    is_simultaneous: bool = False
    """Whether the table is making its bids all at once."""

    def forbids(self, number: int) -> bool:
        return number == self.forbidden_bid or (number == 0 and self.zero_is_barred)

    def allows(self, number: int) -> bool:
        if self.phase == "bid":
            return 0 <= number <= self.hand.cards and not self.forbids(number)
        return 0 <= number <= self.hand.tricks_left

    @property
    def to_be_asked(self) -> tuple[int, ...]:
        """This player, and then whoever else may still be asked in this phase."""
        said = self.hand.have_bid if self.phase == "bid" else self.hand.tricks
        others = [p for p in self.hand.order if p not in said and p != self.player]
        return (self.player, *(others if self.phase == "bid" else others[:-1]))

    @property
    def takers(self) -> tuple[int, ...]:
        """In a one-card hand, those who may be named as having taken the trick."""
        if self.phase != "tricks" or self.hand.cards != 1:
            return ()
        return tuple(player for player in self.hand.order if player not in self.hand.tricks)


def next_turn(hands: Sequence[Hand], rules: HouseRules, wanted: int | None = None) -> Turn:
    """The question in the last of the hands, put to the wanted player if they may bid now."""
    hand = hands[-1]
    if hand.is_bid:
        return Turn(hand, "tricks", next(p for p in hand.order if p not in hand.tricks))
    waiting = tuple(player for player in hand.order if player not in hand.have_bid)
    is_simultaneous = rules.bidding == TOGETHER
    bidders = waiting if is_simultaneous else waiting[:1]
    player = wanted if wanted is not None and wanted in bidders else bidders[0]
    return Turn(hand, "bid", player, *limits_on(player, hands, rules), bidders, is_simultaneous)


def limits_on(player: int, hands: Sequence[Hand], rules: HouseRules) -> tuple[int | None, bool]:
    """In the last of the hands: the bid that the hook forbids, and whether zero is barred."""
    hand = hands[-1]
    others = [bid for bidder, bid in hand.bids.items() if bidder != player]
    earlier = (before.bids[player] for before in hands[-2::-1] if player in before.bids)
    zeros = len(list(takewhile(lambda bid: bid == 0, earlier))) if rules.zeros_in_a_row else 0
    return limits_given(player, hand, others, zeros, rules)


def limits_given(
    player: int, hand: Hand, others: Sequence[int], zeros: int, rules: HouseRules
) -> tuple[int | None, bool]:
    """The same, from the others' bids and the player's latest run of zeros."""
    is_last = player == hand.order[-1] and len(others) == len(hand.order) - 1
    forbidden = (
        forbidden_bid(hand.cards, others) if is_last and rules.restricts(hand.cards) else None
    )
    return forbidden, zero_is_barred(rules.zeros_in_a_row, zeros, hand.cards, forbidden)
