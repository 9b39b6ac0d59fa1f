"""What the table screen shows, picked from the sheet so that its template need not think."""

from datetime import UTC, datetime, timedelta
from typing import NamedTuple

from scorekeeper.game.checks.seats import in_the_game
from scorekeeper.game.entries import Bid, Tricks
from scorekeeper.game.game import Game
from scorekeeper.game.scoreboard import Row
from scorekeeper.game.sheet import Sheet
from scorekeeper.game.turn import Turn
from scorekeeper.store.games import StoredGame
from scorekeeper.wording import commentary

HIDDEN = "in"
JUST_NOW = timedelta(seconds=10)


class Key(NamedTuple):
    number: int
    allowed: bool
    forbidden: bool
    is_the_bid: bool
    just_tapped: bool


class Line(NamedTuple):
    """One player in the standings."""

    player: int
    name: str
    deals: bool
    leads: bool
    asked: bool
    bid: int | str | None
    tricks: int | None
    made: bool | None
    points: int | None
    bounced: bool
    total: int
    place: str
    is_ahead: bool
    sits_out: bool


class Screen(NamedTuple):
    turn: Turn
    result: Row | None
    """The last hand, which stays in view until somebody bids in the next."""
    lines: list[Line]
    keys: list[Key]
    questions: list[tuple[int, str, str]]
    """Player, name and question, for a script that must show the next before a reply comes."""


def table_screen(game: Game, sheet: Sheet, turn: Turn, is_asking: bool = True) -> Screen:
    """A screen that only watches waits for all who may bid, and not for one of them."""
    hand = turn.hand
    result = sheet.scored[-1] if sheet.scored and not hand.have_bid else None
    shown = result.hand if result else hand
    first = hand.leader(sheet.rules.lead) if hand.is_bid else None
    leaders = sheet.leaders
    lines = [
        Line(
            player=player,
            name=sheet.names[player],
            deals=player == hand.dealer,
            leads=player == first,
            asked=player == turn.player or (not is_asking and player in turn.bidders),
            bid=HIDDEN if player in shown.hidden_bids else shown.bids.get(player),
            tricks=shown.tricks.get(player),
            made=shown.made(player),
            points=result.points.get(player) if result else None,
            bounced=result is not None and player in result.bounced,
            total=sheet.totals[player],
            place=commentary.place(sheet, player),
            is_ahead=player in leaders,
            sits_out=player in sheet.contenders and player not in hand.seats,
        )
        for player in in_the_game(sheet.record)
    ]
    tapped = _just_tapped(game)
    keys = [
        Key(n, turn.allows(n), turn.forbids(n), n == hand.bids.get(turn.player), n == tapped)
        for n in range(hand.cards + 1)
    ]
    asked = turn.to_be_asked
    questions = [(p, sheet.names[p], commentary.asked_of(turn, p)) for p in asked]
    return Screen(turn, result, lines, keys, questions)


def _just_tapped(game: Game) -> int | None:
    match game.entries[-1:]:
        case [Bid(bid=number)]:
            return number
        case [Tricks(tricks=number)]:
            return number
    return None


def hand_just_ended(stored: StoredGame) -> bool:
    """Whether the latest tap closed a hand, so that the thumb may still be on its way."""
    tap = stored.game.entries[-1] if stored.game.entries else None
    if not (isinstance(tap, Tricks) and stored.sheet.rows[tap.hand - 1].hand.is_played):
        return False
    # In a running game, the script also needs it to drop waiting taps, however late they are.
    return not stored.sheet.finished or datetime.now(UTC) - stored.times[-1] < JUST_NOW
