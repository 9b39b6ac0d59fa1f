"""May this mishap be entered now, and what should the table be told first?"""

from collections.abc import Iterator, Sequence

from scorekeeper.game import entries as e
from scorekeeper.game.checks.play import checked, current_turn
from scorekeeper.game.hand import Hand
from scorekeeper.game.hidden_bids import hand_with_hidden_bids
from scorekeeper.game.sheet import Ending, Sheet, replay
from scorekeeper.game.turn import limits_on
from scorekeeper.language.formats import count
from scorekeeper.rules.house import HouseRules
from scorekeeper.rules.refusal import Refusal
from scorekeeper.wording.house_rules import hands_sentence


def allow(sheet: Sheet, mishap: e.Mishap) -> e.Mishap:
    # Either of these, or its refusal, would give a hidden bid away.
    is_telling = isinstance(
        mishap, e.CorrectBid | e.SetCards
    ) and mishap.hand == hand_with_hidden_bids(sheet)
    if is_telling and sheet.record.open_hand.have_bid:
        raise Refusal("The bids are hidden until all are in. Do this then, or undo them first.")
    if isinstance(mishap, e.Correction | e.Adjust):
        if mishap.hand > len(sheet.rows):
            raise Refusal(f"Hand {mishap.hand} isn't on the sheet.")
    elif isinstance(mishap, e.Replan):
        if mishap.hand != first_unplanned_hand(sheet):
            raise Refusal("Only the hands that are still to come can be changed.")
    elif not isinstance(mishap, e.Rename | e.Rescore):
        current_turn(sheet)
    return checked(sheet, mishap)


def first_unplanned_hand(sheet: Sheet) -> int:
    """The hand in play keeps its cards. A game that was played out can be given more."""
    if sheet.ending is Ending.PLAYED_OUT and not sheet.stopped:
        hand = sheet.record.open_hand
        return hand.number + bool(hand.have_bid)
    return current_turn(sheet).hand.number + 1


def sheet_after(sheet: Sheet, mishap: e.Mishap) -> Sheet:
    return replay(sheet.record.game.after(*sheet.record.facts, mishap))


def warnings(before: Sheet, mishap: e.Mishap) -> list[str]:
    """What the mishap would break or shrink. It may be entered all the same."""
    after = sheet_after(before, mishap)
    if isinstance(mishap, e.CorrectBid | e.SetCards | e.SetDealer | e.Leave | e.SitOut):
        was, now = (
            list(broken_limits(sheet.record.hands[: mishap.hand], sheet.names, sheet.rules))
            for sheet in (before, after)
        )
        return [f"This breaks a rule: {fault}" for fault in now if fault not in was]
    if isinstance(mishap, e.Rescore) and (lost := len(before.scored) - len(after.scored)) > 0:
        return [
            f"The game would have ended sooner, so {count(lost, 'hand')} would no longer count."
        ]
    if isinstance(mishap, e.Join | e.Rejoin) and before.turn and after.turn:
        planned, left = ((s.record.open_hand.cards, *s.to_come) for s in (before, after))
        if left != planned:
            players = len(after.record.seating.at_table(mishap.hand))
            return [
                f"A deck of {after.rules.deck} goes round {players} players only for "
                f"{count(after.rules.deck // players, 'card')} each, so the larger hands shrink. "
                f"From this hand on: {hands_sentence(left)} To keep them, add cards afterwards "
                "under More, A larger deck."
            ]
    return []


def broken_limits(hands: Sequence[Hand], names: Sequence[str], rules: HouseRules) -> Iterator[str]:
    """The bids in the last of the hands that the rules would have refused."""
    for player, bid in hands[-1].bids.items():
        forbidden, zero_is_barred = limits_on(player, hands, rules)
        if bid == forbidden:
            yield f"{names[player]} bid {bid}, which made the bids add up to the cards."
        elif bid == 0 and zero_is_barred:
            yield f"{names[player]} bid zero once too often in a row."
