"""What the table screen shows, picked from the sheet so that its template need not think."""

from dataclasses import dataclass

from scorekeeper.game.entries import Tricks
from scorekeeper.game.sheet import Row, Sheet
from scorekeeper.game.turn import Turn
from scorekeeper.rules.tricks import leader


@dataclass(frozen=True)
class Key:
    number: int
    allowed: bool
    forbidden: bool
    is_the_bid: bool


@dataclass(frozen=True)
class Line:
    """One player in the standings."""

    player: int
    name: str
    deals: bool
    leads: bool
    asked: bool
    bid: int | None
    tricks: int | None
    made: bool | None
    points: int | None
    bounced: bool
    total: int
    place: int | None


@dataclass(frozen=True)
class Screen:
    turn: Turn
    result: Row | None
    """The last hand, which stays in view until somebody bids in the next."""
    lines: list[Line]
    keys: list[Key]


def table_screen(sheet: Sheet, turn: Turn) -> Screen:
    hand = turn.hand
    result = sheet.scored[-1] if sheet.scored and not hand.bids else None
    shown = result.hand if result else hand
    first = leader(sheet.rules.lead, hand.dealer, hand.order) if hand.is_bid else None
    lines = [
        Line(
            player=player,
            name=name,
            deals=player == hand.dealer,
            leads=player == first,
            asked=player == turn.player,
            bid=shown.bids.get(player),
            tricks=shown.tricks.get(player),
            made=shown.made(player),
            points=result.points[player] if result and result.points else None,
            bounced=result is not None and player in result.bounced,
            total=sheet.totals[player],
            place=sheet.places[player] if sheet.scored else None,
        )
        for player, name in enumerate(sheet.names)
    ]
    keys = [
        Key(n, turn.allows(n), n == turn.forbidden_bid, n == hand.bids.get(turn.player))
        for n in range(hand.cards + 1)
    ]
    return Screen(turn, result, lines, keys)


def hand_just_ended(sheet: Sheet) -> bool:
    """Whether the latest tap closed a hand, so that the thumb may still be on its way."""
    return isinstance(sheet.latest, Tricks) and sheet.rows[sheet.latest.hand - 1].hand.is_played
