"""Whether a mishap may be entered now, and what the table should be warned of first."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from scorekeeper.game import entries as e
from scorekeeper.game.checks.play import checked, current_turn
from scorekeeper.game.hand import Hand
from scorekeeper.game.hidden_bids import hand_with_hidden_bids
from scorekeeper.game.sheet import Ending, Sheet, replay
from scorekeeper.game.turn import limits_on
from scorekeeper.language.messages import _
from scorekeeper.rules.house import HouseRules
from scorekeeper.rules.refusal import Refusal
from scorekeeper.rules.schedule import Schedule


@dataclass(frozen=True)
class BrokenLimit:
    """A bid that the rules would have refused."""

    name: str
    bid: int
    rule: Literal["hook", "zeros-in-a-row"]


@dataclass(frozen=True)
class EndsSooner:
    hands_lost: int


@dataclass(frozen=True)
class HandsShrink:
    deck: int
    players: int
    hands: Schedule
    """The hand in play and those to come, as they would be."""


Caution = BrokenLimit | EndsSooner | HandsShrink


def allow(sheet: Sheet, mishap: e.Mishap) -> e.Mishap:
    # Either of these, or its refusal, would give a hidden bid away.
    reveals_a_bid = isinstance(
        mishap, e.CorrectBid | e.SetCards
    ) and mishap.hand == hand_with_hidden_bids(sheet)
    if reveals_a_bid and sheet.record.open_hand.have_bid:
        raise Refusal(_("The bids are hidden until all are in. Do this then, or undo them first."))
    if isinstance(mishap, e.Correction | e.Adjust):
        if mishap.hand > len(sheet.rows):
            raise Refusal(_("Hand {hand} isn't on the sheet.", hand=mishap.hand))
    elif isinstance(mishap, e.Replan):
        if mishap.hand != first_unplanned_hand(sheet):
            raise Refusal(_("Only the hands that are still to come can be changed."))
    elif not isinstance(mishap, e.Rename | e.Rescore):
        current_turn(sheet)
    return checked(sheet, mishap)


def first_unplanned_hand(sheet: Sheet) -> int:
    """The hand in play keeps its cards. A game that was played out can be given more."""
    if sheet.ending is Ending.PLAYED_OUT and not sheet.stopped:
        hand = sheet.record.open_hand
        return hand.number + 1 if hand.have_bid else hand.number
    return current_turn(sheet).hand.number + 1


def sheet_after(sheet: Sheet, mishap: e.Mishap) -> Sheet:
    return replay(sheet.record.game.after(*sheet.record.facts, mishap))


def cautions(before: Sheet, mishap: e.Mishap) -> list[Caution]:
    """What the mishap would break or shrink. It may be entered all the same."""
    after = sheet_after(before, mishap)
    if isinstance(
        mishap, e.CorrectBid | e.CorrectCards | e.SetCards | e.SetDealer | e.Leave | e.SitOut
    ):
        already = _broken_in(before, mishap.hand)
        return [limit for limit in _broken_in(after, mishap.hand) if limit not in already]
    if isinstance(mishap, e.Rescore) and (lost := len(before.scored) - len(after.scored)) > 0:
        return [EndsSooner(lost)]
    if isinstance(mishap, e.Join | e.Rejoin) and before.turn and after.turn:
        hands = (after.turn.hand.cards, *after.to_come)
        if hands != (before.turn.hand.cards, *before.to_come):
            players = len(after.record.seating.at_table(mishap.hand))
            return [HandsShrink(after.rules.deck, players, hands)]
    return []


def broken_limits(
    hands: Sequence[Hand], names: Sequence[str], rules: HouseRules
) -> Iterator[BrokenLimit]:
    """The bids in the last of the hands that the rules would have refused."""
    for player, bid in hands[-1].bids.items():
        forbidden, zero_is_barred = limits_on(player, hands, rules)
        if bid == forbidden:
            yield BrokenLimit(names[player], bid, "hook")
        elif bid == 0 and zero_is_barred:
            yield BrokenLimit(names[player], bid, "zeros-in-a-row")


def _broken_in(sheet: Sheet, hand: int) -> list[BrokenLimit]:
    return list(broken_limits(sheet.record.hands[:hand], sheet.names, sheet.rules))
