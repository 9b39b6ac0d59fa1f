"""What can't have happened at any table. These hold for a tap, a form and a file alike."""

from dataclasses import replace
from typing import assert_never

from scorekeeper.game import entries as e
from scorekeeper.game.checks.seats import check_player, check_seat_change
from scorekeeper.game.hand import Hand
from scorekeeper.game.record import Record
from scorekeeper.language.formats import count
from scorekeeper.rules.deck import LARGEST_DECK, check_deal
from scorekeeper.rules.players import tidy_names
from scorekeeper.rules.refusal import Refusal, check_between, check_one_of
from scorekeeper.rules.schedule import check_length
from scorekeeper.rules.text import tidy_text
from scorekeeper.rules.trump import TRUMPS, trump_name
from scorekeeper.rules.winning import LARGEST_TARGET

LONGEST_REASON = 80
MOST_MISHAPS = 1000


def check(record: Record, fact: e.Fact) -> None:
    """Refuse an entry that can't follow this record."""
    if isinstance(fact, e.Mishap) and len(record.notes) >= MOST_MISHAPS:
        raise Refusal(f"A game holds at most {MOST_MISHAPS:,} corrections and other changes.")
    match fact:
        case e.Bid() | e.Tricks() | e.Trump() | e.Misdeal() | e.SetDealer() | e.SetCards():
            _check_open_hand(record, fact)
        case e.CorrectBid() | e.CorrectTricks() | e.CorrectTrump():
            _check_correction(record, hand_of(record, fact.hand), fact)
        case e.Join() | e.Rejoin() | e.Leave() | e.SitOut() | e.Reseat():
            check_seat_change(record, fact)
        case e.Rename():
            _check_rename(record, fact)
        case e.Adjust():
            _check_adjustment(record, fact)
        case e.Replan():
            _check_replan(record, fact)
        case e.SetDeck():
            check_between(fact.deck, record.rules.deck + 1, LARGEST_DECK, "The larger deck")
        case e.Rescore():
            if replace(record.rules, **vars(fact)) == record.rules:
                raise Refusal("That is the scoring which this game already has.")
        case e.End():
            if record.stopped:
                raise Refusal("The game has already been ended.")
        case e.HiddenBid():
            raise Refusal("A bid needs its number.")
        case _:
            assert_never(fact)


def hand_of(record: Record, number: int) -> Hand:
    check_between(number, 1, len(record.hands), "The hand")
    return record.hands[number - 1]


def check_bid(hand: Hand, name: str, bid: int) -> None:
    if not 0 <= bid <= hand.cards:
        raise Refusal(
            f"{name} can't bid {bid}: with {count(hand.cards, 'card')}, "
            f"a bid is from 0 to {hand.cards}."
        )


def check_tricks(hand: Hand, name: str, tricks: int) -> None:
    _check_not_negative(name, tricks)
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


def _check_not_negative(name: str, tricks: int) -> None:
    if tricks < 0:
        raise Refusal(f"{name} can't have taken {tricks} tricks: the fewest is 0.")


def _check_open_hand(
    record: Record, fact: e.Bid | e.Tricks | e.Trump | e.Misdeal | e.SetDealer | e.SetCards
) -> None:
    hand = record.open_hand
    if fact.hand != hand.number:
        raise Refusal(f"That is for hand {fact.hand}, but hand {hand.number} is being played.")
    check_length(hand.number)
    match fact:
        case e.Bid():
            name = _player_in(record, hand, fact.player)
            if fact.player in hand.bids:
                raise Refusal(f"{name} has already bid.")
            check_bid(hand, name, fact.bid)
        case e.Tricks():
            name = _player_in(record, hand, fact.player)
            _check_all_have_bid(record, hand)
            if fact.player in hand.tricks:
                raise Refusal(f"The tricks that {name} took are already on the sheet.")
            check_tricks(hand, name, fact.tricks)
        case e.Trump():
            check_one_of(fact.trump, TRUMPS, "The trump")
            if not hand.trump_is_turned and hand.trump is not None:
                ruled = trump_name(hand.trump)
                raise Refusal(f"No card is turned in this hand: the rules say {ruled}.")
        case e.SetDealer():
            name = _player_in(record, hand, fact.dealer)
            if fact.dealer == hand.dealer:
                raise Refusal(f"{name} is already this hand's dealer.")
        case e.SetCards():
            _check_cards(record, hand, fact.cards)


def _check_cards(record: Record, hand: Hand, cards: int) -> None:
    check_deal(cards, record.rules.deck, len(hand.seats))
    if cards == hand.cards:
        raise Refusal(f"This hand already has {count(cards, 'card')}.")
    for player, bid in hand.bids.items():
        if bid > cards:
            raise Refusal(
                f"{record.names[player]} bid {bid}, which is more than {count(cards, 'card')}. "
                "Change that bid first, or call a misdeal."
            )
    if (taken := sum(hand.tricks.values())) > cards:
        raise Refusal(f"{taken} tricks are already on the sheet for this hand. Undo them first.")


def _check_correction(record: Record, hand: Hand, correction: e.Correction) -> None:
    match correction:
        case e.CorrectBid():
            name = _player_in(record, hand, correction.player)
            if correction.player not in hand.bids:
                raise Refusal(f"{name} hasn't bid in this hand yet.")
            check_bid(hand, name, correction.bid)
            is_same = correction.bid == hand.bids[correction.player]
        case e.CorrectTricks():
            _check_all_have_bid(record, hand)
            tricks = {p: n for p, n in enumerate(correction.tricks) if n is not None}
            if tricks.keys() != set(hand.seats):
                raise Refusal("Give the tricks of everybody who played the hand, and no others.")
            for player, taken in tricks.items():
                _check_not_negative(record.names[player], taken)
            check_tricks_add_up(hand, list(tricks.values()))
            is_same = tricks == hand.tricks
        case e.CorrectTrump():
            check_one_of(correction.trump, TRUMPS, "The trump")
            is_same = correction.trump == hand.trump
    if is_same:
        raise Refusal("That is what the sheet already says.")


def _check_all_have_bid(record: Record, hand: Hand) -> None:
    for player in hand.order:
        if player not in hand.bids:
            name = record.names[player]
            raise Refusal(f"Tricks come after the bids, and {name} has yet to bid.")


def _player_in(record: Record, hand: Hand, player: int) -> str:
    name = check_player(record, player)
    if player not in hand.seats:
        raise Refusal(f"{name} doesn't play in hand {hand.number}.")
    return name


def _check_rename(record: Record, rename: e.Rename) -> None:
    old = check_player(record, rename.player)
    if rename.name == old:
        raise Refusal(f"That is already {old}'s name.")
    tidy_names([*(name for name in record.names if name != old), rename.name])


def _check_adjustment(record: Record, adjust: e.Adjust) -> None:
    name = check_player(record, adjust.player)
    if adjust.player not in record.seating.at_table(hand_of(record, adjust.hand).number):
        raise Refusal(f"{name} isn't at the table in hand {adjust.hand}.")
    check_between(abs(adjust.points), 1, LARGEST_TARGET, "The points")
    if not tidy_text(adjust.reason, LONGEST_REASON, "A reason"):
        raise Refusal("Give a reason, so that the table can see why.")


def _check_replan(record: Record, replan: e.Replan) -> None:
    hand = record.open_hand
    may_replace_it = replan.hand == hand.number and replan.cards and not hand.have_bid
    if replan.hand != hand.number + 1 and not may_replace_it:
        raise Refusal("Give at least one hand to play, after those that have been dealt.")
    check_length(replan.hand - 1 + len(replan.cards))
    for cards in set(replan.cards):
        check_deal(cards, record.rules.deck, len(record.seating.at_table(hand.number + 1)))
