"""How long the rest of a game will take, and ways to change that."""

from collections.abc import Sequence
from datetime import datetime
from itertools import pairwise
from statistics import median

from scorekeeper.game.entries import Entry, Tricks, in_force
from scorekeeper.game.sheet import Ending, Sheet
from scorekeeper.rules.schedule import MOST_HANDS, Schedule

# Shuffling, dealing and bidding are taken to last as long as this many tricks.
OVERHEAD = 3


def seconds_a_trick(
    sheet: Sheet, entries: Sequence[Entry], times: Sequence[datetime], started: datetime
) -> float | None:
    """The median over the hands so far, so that a break for dinner doesn't count."""
    facts = in_force(entries).items()
    ends = {fact.hand: times[index] for index, fact in facts if isinstance(fact, Tricks)}
    played = [row.hand for row in sheet.scored if row.hand.number in ends]
    spans = pairwise([started, *(ends[hand.number] for hand in played)])
    paces = [
        (end - begin).total_seconds() / (hand.cards + OVERHEAD)
        for hand, (begin, end) in zip(played, spans, strict=True)
        if end > begin
    ]
    return median(paces) if paces else None


def duration(hands: Schedule, pace: float) -> str:
    minutes = max(1, round(pace * sum(cards + OVERHEAD for cards in hands) / 60))
    hours, minutes = divmod(minutes if minutes < 15 else 5 * round(minutes / 5), 60)
    return " ".join(["about", *[f"{hours} h"] * bool(hours), *[f"{minutes} min"] * bool(minutes)])


def plans(sheet: Sheet) -> dict[Schedule, str]:
    """Other hands to follow the one in play, each with its title. The shortest comes first."""
    rest, players = sheet.to_come, len(sheet.contenders)
    last = sheet.record.cards_planned(max(1, len(sheet.rows) + len(rest)))
    offers = {
        (*rest, last): "One more hand",
        rest + (last,) * players: "One more hand for each dealer",
    }
    if sheet.turn:
        way_down = tuple(range(min((sheet.turn.hand.cards - 1, *rest[:1])), 0, -1))
        offers = (offers if sheet.length else {rest: "Stop when the hands run out"}) | {
            rest[1::2]: "Every other hand",
            **({way_down: "Straight down to one card"} if len(way_down) < len(rest) else {}),
            rest[:3]: f"Stop after {len(rest[:3])} more",
            (): "Make this the last hand",
        }
    elif sheet.ending is not Ending.PLAYED_OUT:
        return {}
    return {
        plan: offers[plan]
        for plan in sorted(offers, key=len)
        if (plan != rest or not sheet.length) and len(sheet.rows) + len(plan) <= MOST_HANDS
    }
