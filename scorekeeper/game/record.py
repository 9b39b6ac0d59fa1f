"""Entries written into hands. Nothing here knows about points."""

from typing import assert_never

from scorekeeper.game.entries import Bid, End, Fact, Tricks, Trump, standing
from scorekeeper.game.game import Game
from scorekeeper.game.hand import Hand
from scorekeeper.rules.bidding import from_left_of, next_dealer
from scorekeeper.rules.schedule import cards_in_hand
from scorekeeper.rules.tricks import certain_tricks
from scorekeeper.rules.trump import known_trump


class Record:
    """What happened at the table. Its last hand is always an open one, even past the game's end.

    It trusts its entries: `checks` and `play` have looked at them before they were kept.
    """

    def __init__(self, game: Game) -> None:
        self.names = game.names
        self.rules = game.rules
        self.seating = tuple(range(len(game.names)))
        self.facts: list[Fact] = []
        self.hands: list[Hand] = []
        self.stopped = False
        self._deal(game.first_dealer)
        for fact in standing(game.entries):
            self.write(fact)

    @property
    def open_hand(self) -> Hand:
        return self.hands[-1]

    def write(self, fact: Fact) -> None:
        self.facts.append(fact)
        hand = self.open_hand
        match fact:
            case Bid():
                hand.bids[fact.player] = fact.bid
            case Tricks():
                hand.tricks[fact.player] = fact.tricks
                hand.tricks |= certain_tricks(hand.cards, hand.tricks, hand.order)
                if hand.is_played:
                    self._deal(next_dealer(hand.dealer, self.seating))
            case Trump():
                hand.trump = fact.trump
            case End():
                self.stopped = True
            case _:
                assert_never(fact)

    def _deal(self, dealer: int) -> None:
        number = len(self.hands) + 1
        cards = cards_in_hand(self.rules.schedule, number)
        order = from_left_of(dealer, self.seating)
        trump = known_trump(self.rules.trump, cards_left=self.rules.deck - cards * len(order))
        self.hands.append(Hand(number, cards, dealer, order, trump, trump_is_turned=trump is None))
