"""What the table screen shows: the standings, the number pad and the question."""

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

JUST_NOW = timedelta(seconds=10)


class Key(NamedTuple):
    """One number on the pad."""

    number: int
    allowed: bool
    forbidden: bool
    is_the_bid: bool
    just_tapped: bool


class PlayerRow(NamedTuple):
    """One player in the standings."""

    player: int
    name: str
    deals: bool
    leads: bool
    asked: bool
    bid: int | None
    bid_is_hidden: bool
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
    rows: list[PlayerRow]
    keys: list[Key]
    questions: list[tuple[int, str, str, str]]
    """Player, name and question, for a script that must show the next before a reply comes."""


def table_screen(game: Game, sheet: Sheet, turn: Turn, is_asking: bool = True) -> Screen:
    """The screen for this turn. A watcher's isn't asking, so it marks all who may still bid."""
    hand = turn.hand
    result = sheet.scored[-1] if sheet.scored and not hand.have_bid else None
    shown = result.hand if result else hand
    first_to_play = hand.leader(sheet.rules.lead) if hand.is_bid else None
    leaders = sheet.leaders
    rows = [
        PlayerRow(
            player=player,
            name=sheet.names[player],
            deals=player == hand.dealer,
            leads=player == first_to_play,
            asked=player == turn.player or (not is_asking and player in turn.bidders),
            bid=shown.bids.get(player),
            bid_is_hidden=player in shown.hidden_bids,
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
    asked = turn.to_be_asked
    questions = [(p, *commentary.question_parts(sheet, turn, p)) for p in asked]
    return Screen(turn, result, rows, _keys(game, turn), questions)


def _keys(game: Game, turn: Turn) -> list[Key]:
    tapped = _just_tapped(game)
    return [
        Key(
            number=number,
            allowed=turn.allows(number),
            forbidden=turn.forbids(number),
            is_the_bid=number == turn.hand.bids.get(turn.player),
            just_tapped=number == tapped,
        )
        for number in range(turn.hand.cards + 1)
    ]


def _just_tapped(game: Game) -> int | None:
    match game.entries[-1:]:
        case [Bid(bid=number)]:
            return number
        case [Tricks(tricks=number)]:
            return number
    return None


def hand_just_ended(stored: StoredGame) -> bool:
    """Whether the latest tap closed a hand, in which case a stray tap may follow."""
    tap = stored.game.entries[-1] if stored.game.entries else None
    if not (isinstance(tap, Tricks) and stored.sheet.rows[tap.hand - 1].hand.is_played):
        return False
    # In a running game, the script also needs it to drop waiting taps, however late they are.
    return not stored.sheet.finished or datetime.now(UTC) - stored.times[-1] < JUST_NOW
