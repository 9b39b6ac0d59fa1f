"""How long the rest of a game will take, and ways to change that."""

from collections.abc import Sequence
from datetime import datetime
from enum import Enum, auto
from itertools import pairwise
from statistics import median

from scorekeeper.game.entries import Entry, Misses, Tricks, in_force
from scorekeeper.game.sheet import Sheet
from scorekeeper.rules.deck import most_cards
from scorekeeper.rules.schedule import MOST_HANDS, Schedule

# Shuffling, dealing and bidding are taken to last as long as this many tricks.
OVERHEAD = 3


class Plan(Enum):
    ONE_MORE = auto()
    ONE_MORE_EACH = auto()
    END_OF_LAP = auto()
    EVERY_OTHER = auto()
    STRAIGHT_DOWN = auto()
    A_FEW_MORE = auto()
    NO_MORE = auto()


def seconds_a_trick(
    sheet: Sheet, entries: Sequence[Entry], times: Sequence[datetime], started: datetime
) -> float | None:
    """The median over the hands so far, so that a break for dinner doesn't count."""
    facts = in_force(entries).items()
    ends = {fact.hand: times[index] for index, fact in facts if isinstance(fact, Tricks | Misses)}
    played = [row.hand for row in sheet.scored if row.hand.number in ends]
    spans = pairwise([started, *(ends[hand.number] for hand in played)])
    paces = [
        (end - begin).total_seconds() / (hand.cards + OVERHEAD)
        for hand, (begin, end) in zip(played, spans, strict=True)
        if end > begin
    ]
    return median(paces) if paces else None


def minutes_for(hands: Schedule, pace: float) -> int:
    """To the nearest five, from a quarter of an hour on."""
    minutes = max(1, round(pace * sum(cards + OVERHEAD for cards in hands) / 60))
    return minutes if minutes < 15 else 5 * round(minutes / 5)


def plans(sheet: Sheet) -> dict[Schedule, Plan]:
    """Other hands to follow the one in play, the shortest first."""
    rest = sheet.to_come
    offers: dict[Schedule, Plan] = {}
    if sheet.turn and not sheet.length:
        offers[rest] = Plan.END_OF_LAP
    elif sheet.may_be_replanned:
        last = sheet.record.cards_planned(max(1, len(sheet.rows) + len(rest)))
        coming = sheet.record.seating.at_table(sheet.record.open_hand.number + 1)
        last = min(last, most_cards(sheet.rules.deck, len(coming)))
        offers[(*rest, last)] = Plan.ONE_MORE
        offers[rest + (last,) * len(sheet.contenders)] = Plan.ONE_MORE_EACH
    if sheet.turn:
        offers[rest[1::2]] = Plan.EVERY_OTHER
        top = min((sheet.turn.hand.cards - 1, *rest[:1]))
        if top < len(rest):
            offers[tuple(range(top, 0, -1))] = Plan.STRAIGHT_DOWN
        offers[rest[:3]] = Plan.A_FEW_MORE
        offers[()] = Plan.NO_MORE
    if sheet.length:
        offers.pop(rest, None)
    room = MOST_HANDS - len(sheet.rows)
    return {hands: offers[hands] for hands in sorted(offers, key=len) if len(hands) <= room}
