"""What a good scorekeeper would say aloud: the question, what just happened, who is ahead."""

from typing import assert_never

from scorekeeper.game.entries import Bid, End, Fact, Tricks, Trump
from scorekeeper.game.hand import Hand
from scorekeeper.game.sheet import Ending, Sheet
from scorekeeper.game.turn import Turn
from scorekeeper.rules.tricks import leader
from scorekeeper.rules.trump import NO_TRUMP
from scorekeeper.rules.words import count, figure, listed


def question(sheet: Sheet, turn: Turn) -> str:
    return f"{sheet.names[turn.player]} {asked_of(turn)}"


def asked_of(turn: Turn) -> str:
    """The question without the name, which a narrow screen may have to shorten."""
    return "bids" if turn.phase == "bid" else f"bid {turn.hand.bids[turn.player]} and took"


def state_of_hand(sheet: Sheet, turn: Turn) -> str:
    hand = turn.hand
    if turn.phase == "bid":
        free = turn.player == hand.dealer and sheet.rules.hook and turn.forbidden_bid is None
        return f"{hand.tricks_bid} of {hand.cards} bid." + (" Any bid is allowed." if free else "")
    if not hand.tricks:
        first = sheet.names[leader(sheet.rules.lead, hand.dealer, hand.order)]
        must_trump = sheet.rules.must_trump and hand.trump != NO_TRUMP
        reminder = " Trump if you can't follow." if must_trump else ""
        return f"{balance(hand)} {first} leads.{reminder}"
    waiting = [player for player in hand.order if player not in hand.tricks]
    rest = f" {sheet.names[waiting[-1]]} gets the rest." if len(waiting) == 2 else ""
    return f"{count(hand.tricks_left, 'trick')} left.{rest}"


def restriction(sheet: Sheet, turn: Turn) -> str:
    if turn.forbidden_bid is None:
        return ""
    return f"{sheet.names[turn.player]} may not bid {turn.forbidden_bid}."


def balance(hand: Hand) -> str:
    excess = hand.tricks_bid - hand.cards
    if excess == 0:
        return "The bids add up."
    return f"{'Overbid' if excess > 0 else 'Underbid'} by {abs(excess)}."


def told(sheet: Sheet, fact: Fact) -> str:
    """An entry as a sentence, without the full stop."""
    match fact:
        case Bid():
            return f"{sheet.names[fact.player]} bid {fact.bid}"
        case Tricks():
            return f"{sheet.names[fact.player]} took {fact.tricks}"
        case Trump():
            return "No trump" if fact.trump == NO_TRUMP else f"{fact.trump.title()} are trump"
        case End():
            return "The game was ended early"
        case _:
            assert_never(fact)


def progress(sheet: Sheet) -> str:
    if sheet.turn:
        of = f" of {sheet.length}" if sheet.length else ""
        return f"Hand {sheet.turn.hand.number}{of}"
    hands = count(len(sheet.scored), "hand")
    if sheet.ending is Ending.ON_TARGET:
        return f"Exactly {sheet.rules.target} after {hands}"
    return f"Ended early, after {hands}" if sheet.ending is Ending.STOPPED else f"{hands} played"


def headline(sheet: Sheet) -> str:
    """Who is ahead, or who won."""
    if not sheet.leaders:
        return "No hand was scored" if sheet.finished else "No score yet"
    names = listed(sheet.names[player] for player in sheet.leaders)
    best = sheet.totals[sheet.leaders[0]]
    if len(sheet.leaders) > 1:
        return f"{names} {'share the win' if sheet.finished else 'are level'} on {figure(best)}"
    if sheet.finished:
        return f"{names} wins with {figure(best)}"
    return f"{names} is ahead by {best - sheet.totals[sheet.ranking[1]]}"
