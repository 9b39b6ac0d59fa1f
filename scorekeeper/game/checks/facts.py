"""Refusing an entry that can't have happened, whether a tap, a form or a file brings it."""

from dataclasses import replace
from typing import assert_never

from scorekeeper.game import entries as e
from scorekeeper.game.checks import misses
from scorekeeper.game.checks.seats import check_player, check_seat_change
from scorekeeper.game.hand import Hand
from scorekeeper.game.record import Record
from scorekeeper.language.formats import grouped
from scorekeeper.language.messages import _, lazy, ngettext
from scorekeeper.rules.deck import LARGEST_DECK, check_deal
from scorekeeper.rules.players import tidy_names
from scorekeeper.rules.refusal import Refusal, check_between, check_one_of
from scorekeeper.rules.schedule import check_length
from scorekeeper.rules.text import tidy_text
from scorekeeper.rules.trump import NO_TRUMP, TRUMPS
from scorekeeper.rules.winning import LARGEST_TARGET

LONGEST_REASON = 80
MOST_MISHAPS = 1000


def check(record: Record, fact: e.Fact) -> None:
    """Refuse an entry that can't follow this record."""
    if isinstance(fact, e.Mishap) and len(record.notes) >= MOST_MISHAPS:
        raise Refusal(
            _(
                "A game holds at most {most} corrections and other changes.",
                most=grouped(MOST_MISHAPS),
            )
        )
    match fact:
        case (
            e.Bid()
            | e.Tricks()
            | e.Misses()
            | e.Trump()
            | e.Misdeal()
            | e.SetDealer()
            | e.SetCards()
        ):
            _check_open_hand(record, fact)
        case (
            e.CorrectBid()
            | e.CorrectTricks()
            | e.CorrectMisses()
            | e.CorrectCards()
            | e.CorrectTrump()
        ):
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
            check_between(
                fact.deck,
                record.rules.deck + 1,
                LARGEST_DECK,
                lazy("The larger deck must be from {low} to {high}, not {number}."),
            )
        case e.Rescore():
            if replace(record.rules, **vars(fact)) == record.rules:
                raise Refusal(_("That is the scoring which this game already has."))
            misses.check_counts_suffice(record, fact.scoring.with_zero_bonus(fact.zero_bonus))
        case e.End():
            if record.stopped:
                raise Refusal(_("The game has already been ended."))
        case e.HiddenBid():
            raise Refusal(_("A bid needs its number."))
        case _:
            assert_never(fact)


def tidy_reason(typed: str) -> str:
    return tidy_text(
        typed, LONGEST_REASON, lazy("A reason has at most {most} characters: shorten {text}.")
    )


def hand_of(record: Record, number: int) -> Hand:
    check_between(
        number, 1, len(record.hands), lazy("The hand must be from {low} to {high}, not {number}.")
    )
    return record.hands[number - 1]


def check_bid(hand: Hand, name: str, bid: int) -> None:
    if not 0 <= bid <= hand.cards:
        raise Refusal(
            ngettext(
                "{name} can't bid {bid}: with {n} card, a bid is from 0 to {n}.",
                "{name} can't bid {bid}: with {n} cards, a bid is from 0 to {n}.",
                hand.cards,
                name=name,
                bid=bid,
            )
        )


def check_tricks(hand: Hand, player: int, name: str, tricks: int) -> None:
    _check_not_negative(name, tricks)
    left = hand.tricks_left + hand.tricks.get(player, 0)
    if tricks > left:
        raise Refusal(
            _(
                "{name} can't have taken {tricks}: the tricks must add up to {cards}, and "
                "that leaves {left}.",
                name=name,
                tricks=tricks,
                cards=hand.cards,
                left=left,
            )
        )


def check_tricks_add_up(hand: Hand, tricks: list[int]) -> None:
    if sum(tricks) != hand.cards:
        raise Refusal(
            ngettext(
                "The tricks ({tricks}) add up to {total}, but the hand has {n} card.",
                "The tricks ({tricks}) add up to {total}, but the hand has {n} cards.",
                hand.cards,
                tricks=", ".join(map(str, tricks)),
                total=sum(tricks),
            )
        )


def _check_trump(trump: str) -> None:
    check_one_of(trump, TRUMPS, lazy("The trump can't be {word}. Choose {choices}."))


def _check_not_negative(name: str, tricks: int) -> None:
    if tricks < 0:
        raise Refusal(
            _("{name} can't have taken {tricks} tricks: the fewest is 0.", name=name, tricks=tricks)
        )


def _check_open_hand(
    record: Record,
    fact: e.Bid | e.Tricks | e.Misses | e.Trump | e.Misdeal | e.SetDealer | e.SetCards,
) -> None:
    hand = record.open_hand
    if fact.hand != hand.number:
        raise Refusal(
            _(
                "That is for hand {hand}, but hand {current} is being played.",
                hand=fact.hand,
                current=hand.number,
            )
        )
    check_length(hand.number)
    match fact:
        case e.Bid():
            name = _player_in(record, hand, fact.player)
            if fact.player in hand.bids:
                raise Refusal(_("{name} has already bid.", name=name))
            check_bid(hand, name, fact.bid)
        case e.Tricks():
            name = _player_in(record, hand, fact.player)
            _check_all_have_bid(record, hand)
            if hand.missed is not None:
                misses.check_count(record, fact)
            elif hand.tricks.get(fact.player) == fact.tricks:
                raise Refusal(_("The tricks that {name} took are already on the sheet.", name=name))
            else:
                check_tricks(hand, fact.player, name, fact.tricks)
        case e.Misses():
            _check_all_have_bid(record, hand)
            if hand.is_being_scored:
                raise Refusal(_("How this hand went is already on the sheet. Undo that first."))
            misses.check_misses(record, hand, fact)
        case e.Trump():
            _check_trump(fact.trump)
            if not hand.trump_is_turned and hand.trump == NO_TRUMP:
                raise Refusal(_("No card is turned in this hand: the rules say no trump."))
            if not hand.trump_is_turned and hand.trump is not None:
                raise Refusal(_("No card is turned in this hand: the rules settle its trump."))
        case e.SetDealer():
            name = _player_in(record, hand, fact.dealer)
            if fact.dealer == hand.dealer:
                raise Refusal(_("{name} is already this hand's dealer.", name=name))
        case e.SetCards():
            _check_cards(record, hand, fact.cards)


def _check_cards(record: Record, hand: Hand, cards: int) -> None:
    check_deal(cards, record.rules.deck, len(hand.seats))
    if cards == hand.cards:
        raise Refusal(
            ngettext("This hand already has {n} card.", "This hand already has {n} cards.", cards)
        )
    for player, bid in hand.bids.items():
        if bid > cards:
            raise Refusal(
                ngettext(
                    "{name} bid {bid}, which is more than {n} card. "
                    "Change that bid first, or call a misdeal.",
                    "{name} bid {bid}, which is more than {n} cards. "
                    "Change that bid first, or call a misdeal.",
                    cards,
                    name=record.names[player],
                    bid=bid,
                )
            )
    if hand.missed is not None:
        raise Refusal(_("How this hand went is already on the sheet. Undo that first."))
    if (taken := sum(hand.tricks.values())) > cards:
        raise Refusal(
            ngettext(
                "{n} trick is already on the sheet for this hand. Undo it first.",
                "{n} tricks are already on the sheet for this hand. Undo them first.",
                taken,
            )
        )


def _check_correction(record: Record, hand: Hand, correction: e.Correction) -> None:
    match correction:
        case e.CorrectBid():
            name = _player_in(record, hand, correction.player)
            if correction.player not in hand.bids:
                raise Refusal(_("{name} hasn't bid in this hand yet.", name=name))
            check_bid(hand, name, correction.bid)
            is_same = correction.bid == hand.bids[correction.player]
            if hand.missed is not None:
                misses.check_corrected_hand(record, hand, correction)
        case e.CorrectTricks():
            _check_all_have_bid(record, hand)
            _check_every_count(record, hand, correction.tricks)
            is_same = e.by_player(correction.tricks) == hand.tricks and hand.missed is None
        case e.CorrectMisses():
            _check_all_have_bid(record, hand)
            after = misses.check_misses(record, hand, correction)
            is_same = (after.missed, after.counted) == (hand.missed, hand.counted)
        case e.CorrectCards():
            _check_played_cards(record, hand, correction)
            is_same = correction.cards == hand.cards
        case e.CorrectTrump():
            _check_trump(correction.trump)
            is_same = correction.trump == hand.trump
    if is_same:
        raise Refusal(_("That is what the sheet already says."))


def _check_every_count(record: Record, hand: Hand, counts: tuple[int | None, ...]) -> None:
    tricks = e.by_player(counts)
    if tricks.keys() != set(hand.seats):
        raise Refusal(_("Give the tricks of everybody who played the hand, and no others."))
    for player, taken in tricks.items():
        _check_not_negative(record.names[player], taken)
    check_tricks_add_up(hand, list(tricks.values()))


def _check_played_cards(record: Record, hand: Hand, correction: e.CorrectCards) -> None:
    if hand is record.open_hand:
        raise Refusal(_("This hand is still being played. Change its cards with Wrong cards."))
    check_deal(correction.cards, record.rules.deck, len(hand.seats))
    for player in hand.order:
        if hand.bids[player] > correction.cards:
            raise Refusal(
                ngettext(
                    "{name} bid {bid}, which is more than {n} card. Change that bid first.",
                    "{name} bid {bid}, which is more than {n} cards. Change that bid first.",
                    correction.cards,
                    name=record.names[player],
                    bid=hand.bids[player],
                )
            )
    dealt = replace(hand, cards=correction.cards)
    if isinstance(outcome := correction.outcome, e.CorrectMisses):
        misses.check_misses(record, dealt, outcome)
    else:
        _check_every_count(record, dealt, outcome.tricks)


def _check_all_have_bid(record: Record, hand: Hand) -> None:
    for player in hand.order:
        if player not in hand.bids:
            name = record.names[player]
            raise Refusal(_("Tricks come after the bids, and {name} has yet to bid.", name=name))


def _player_in(record: Record, hand: Hand, player: int) -> str:
    name = check_player(record, player)
    if player not in hand.seats:
        raise Refusal(_("{name} doesn't play in hand {hand}.", name=name, hand=hand.number))
    return name


def _check_rename(record: Record, rename: e.Rename) -> None:
    old = check_player(record, rename.player)
    if rename.name == old:
        raise Refusal(_("That is already {name}'s name.", name=old))
    tidy_names([*(name for name in record.names if name != old), rename.name])


def _check_adjustment(record: Record, adjust: e.Adjust) -> None:
    name = check_player(record, adjust.player)
    if adjust.player not in record.seating.at_table(hand_of(record, adjust.hand).number):
        raise Refusal(_("{name} isn't at the table in hand {hand}.", name=name, hand=adjust.hand))
    check_between(
        abs(adjust.points),
        1,
        LARGEST_TARGET,
        lazy("The points must be from {low} to {high}, not {number}."),
    )
    if not tidy_reason(adjust.reason):
        raise Refusal(_("Give a reason, so that the table can see why."))


def _check_replan(record: Record, replan: e.Replan) -> None:
    hand = record.open_hand
    may_replace_it = replan.hand == hand.number and replan.cards and not hand.have_bid
    if replan.hand != hand.number + 1 and not may_replace_it:
        raise Refusal(_("Give at least one hand to play, after those that have been dealt."))
    check_length(replan.hand - 1 + len(replan.cards))
    for cards in set(replan.cards):
        check_deal(cards, record.rules.deck, len(record.seating.at_table(hand.number + 1)))
