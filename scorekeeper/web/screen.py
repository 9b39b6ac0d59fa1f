"""What the table screen shows, picked from the sheet so that its template need not think."""

from dataclasses import dataclass

from scorekeeper.game import commentary
from scorekeeper.game.entries import Tricks
from scorekeeper.game.game import Game
from scorekeeper.game.scoreboard import Row
from scorekeeper.game.seat_checks import in_the_game
from scorekeeper.game.sheet import Sheet
from scorekeeper.game.turn import Turn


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
    place: str
    is_ahead: bool
    sits_out: bool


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
    first = hand.leader(sheet.rules.lead) if hand.is_bid else None
    lines = [
        Line(
            player=player,
            name=sheet.names[player],
            deals=player == hand.dealer,
            leads=player == first,
            asked=player == turn.player,
            bid=shown.bids.get(player),
            tricks=shown.tricks.get(player),
            made=shown.made(player),
            points=result.points.get(player) if result else None,
            bounced=result is not None and player in result.bounced,
            total=sheet.totals[player],
            place=commentary.place(sheet, player),
            is_ahead=player in sheet.leaders,
            sits_out=player in sheet.contenders and player not in hand.seats,
        )
        for player in in_the_game(sheet.record)
    ]
    keys = [
        Key(n, turn.allows(n), turn.forbids(n), n == hand.bids.get(turn.player))
        for n in range(hand.cards + 1)
    ]
    return Screen(turn, result, lines, keys)


def hand_just_ended(game: Game, sheet: Sheet) -> bool:
    """Whether the latest tap closed a hand, so that the thumb may still be on its way."""
    tap = game.entries[-1] if game.entries else None
    return isinstance(tap, Tricks) and sheet.rows[tap.hand - 1].hand.is_played
