"""What a good scorekeeper would say aloud: the question, what just happened, who is ahead."""

from scorekeeper.game.hand import Hand
from scorekeeper.game.sheet import Ending, Sheet
from scorekeeper.game.turn import Turn
from scorekeeper.language.formats import count, figure, listed, ordinal
from scorekeeper.rules.trump import NO_TRUMP


def question(sheet: Sheet, turn: Turn) -> str:
    return f"{sheet.names[turn.player]} {asked_of(turn)}"


def asked_of(turn: Turn, player: int | None = None) -> str:
    """The question without the name, which a narrow screen may have to shorten."""
    if turn.phase == "bid":
        return "bids"
    return f"bid {turn.hand.bids[turn.player if player is None else player]}. Tricks?"


def state_of_hand(sheet: Sheet, turn: Turn) -> str:
    hand = turn.hand
    if turn.phase == "bid":
        if sheet.rules.blind_one_card and hand.cards == 1 and not hand.have_bid:
            return "Cards on foreheads, unseen."
        if turn.is_simultaneous:
            return f"{len(hand.have_bid)} of {len(hand.order)} bids are in, hidden until the last."
        is_hooked = turn.player == hand.order[-1] and sheet.rules.restricts(hand.cards)
        free = is_hooked and turn.forbidden_bid is None and not turn.zero_is_barred
        return f"{hand.tricks_bid} of {hand.cards} bid." + (" Any bid is allowed." if free else "")
    if not hand.tricks:
        first = sheet.names[hand.leader(sheet.rules.lead)]
        must_trump = sheet.rules.must_trump and hand.trump != NO_TRUMP
        reminder = " Trump if you can't follow." if must_trump else ""
        return f"{balance(hand)} {first} leads.{reminder}"
    waiting = [player for player in hand.order if player not in hand.tricks]
    rest = f" {sheet.names[waiting[-1]]} gets the rest." if len(waiting) == 2 else ""
    return f"{count(hand.tricks_left, 'trick')} left.{rest}"


def restriction(sheet: Sheet, turn: Turn) -> str:
    barred = [] if turn.forbidden_bid is None else [str(turn.forbidden_bid)]
    if turn.zero_is_barred and turn.forbidden_bid != 0:
        barred.append("0 again" if sheet.rules.zeros_in_a_row else "0")
    return f"{sheet.names[turn.player]} may not bid {listed(barred, 'or')}." if barred else ""


def balance(hand: Hand) -> str:
    excess = hand.tricks_bid - hand.cards
    if excess == 0:
        return "The bids add up."
    return f"{'Overbid' if excess > 0 else 'Underbid'} by {abs(excess)}."


def progress(sheet: Sheet) -> str:
    if sheet.turn:
        of = f" of {sheet.length}" if sheet.length else ""
        return f"Hand {sheet.turn.hand.number}{', a play-off' if sheet.is_play_off else of}"
    hands = count(len(sheet.scored), "hand")
    if sheet.ending is Ending.ON_TARGET and sheet.totals[sheet.ranking[0]] == sheet.rules.target:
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
    lead = best - sheet.totals[sheet.ranking[1]]
    if sheet.finished:
        return f"{names} wins with {figure(best)}{'' if lead else ', on more exact bids'}"
    return f"{names} is ahead {f'by {lead}' if lead else 'on more exact bids'}"


def place(sheet: Sheet, player: int) -> str:
    """1st, 2nd, or why the player has no place."""
    if player in sheet.contenders:
        return ordinal(sheet.places[player]) if sheet.scored else ""
    is_coming = player in sheet.record.seating.at_table(sheet.record.open_hand.number + 1)
    if is_coming and not sheet.finished:
        return "joins"
    return "left" if sheet.hands_played(player) else ""
