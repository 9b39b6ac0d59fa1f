"""What can't have happened at any table. These hold for a tap and for a file alike."""

from scorekeeper.game.hand import Hand
from scorekeeper.rules.refusal import Refusal, check_one_of
from scorekeeper.rules.trump import TRUMPS, trump_name
from scorekeeper.rules.words import count


def check_bid(hand: Hand, name: str, bid: int) -> None:
    if not 0 <= bid <= hand.cards:
        raise Refusal(
            f"{name} can't bid {bid}: with {count(hand.cards, 'card')}, "
            f"a bid is from 0 to {hand.cards}."
        )


def check_tricks(hand: Hand, name: str, tricks: int) -> None:
    if tricks < 0:
        raise Refusal(f"{name} can't have taken {tricks} tricks: the fewest is 0.")
    if tricks > hand.tricks_left:
        raise Refusal(
            f"{name} can't have taken {tricks}: the tricks must add up to {hand.cards}, "
            f"and that leaves {hand.tricks_left}."
        )


def check_tricks_add_up(hand: Hand, tricks: list[int]) -> None:
    if sum(tricks) != hand.cards:
        raise Refusal(
            f"The tricks ({', '.join(map(str, tricks))}) add up to {sum(tricks)}, "
            f"but the hand has {count(hand.cards, 'card')}."
        )


def check_trump(hand: Hand, trump: str) -> None:
    check_one_of(trump, TRUMPS, "The trump")
    if not hand.trump_is_turned and hand.trump is not None:
        raise Refusal(f"No card is turned in this hand: the rules say {trump_name(hand.trump)}.")
