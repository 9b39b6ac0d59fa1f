"""What the table screen shows: the ladder of hands, a row for each player, and the keys."""

import math
from typing import NamedTuple

from scorekeeper.game.checks.seats import in_the_game
from scorekeeper.game.entries import Bid, Entry, Misses, Tricks
from scorekeeper.game.hand import Hand
from scorekeeper.game.scoreboard import Row
from scorekeeper.game.sheet import Sheet
from scorekeeper.game.turn import Turn
from scorekeeper.wording import commentary
from scorekeeper.wording.names import Label, labels

# More bars than this would be too thin to see on a phone.
MOST_RUNGS = 31


class Key(NamedTuple):
    """One number on the pad."""

    number: int
    allowed: bool
    forbidden: bool
    is_the_bid: bool
    guard: str
    """How long the key ignores a tap at first: "double" for a bounce, "stray" for a late count."""


class PlayerRow(NamedTuple):
    player: int
    label: Label
    deals: bool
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


class Rung(NamedTuple):
    """One hand on the ladder."""

    number: int
    height: int
    """Out of 20."""


class Screen(NamedTuple):
    turn: Turn
    result: Row | None
    """The hand just scored, which stays in view until somebody bids in the next."""
    hand: Hand
    """The one hand that the header and the rows are about."""
    ladder: list[Rung]
    rows: list[PlayerRow]
    keys: list[Key]
    columns: int


def table_screen(sheet: Sheet, turn: Turn, latest: Entry | None, is_asking: bool = True) -> Screen:
    """The screen for this turn. A watcher's isn't asking, so it marks all who may still bid."""
    result = sheet.scored[-1] if sheet.scored and not turn.hand.have_bid else None
    hand = result.hand if result else turn.hand
    here = in_the_game(sheet.record)
    players = [player for player in sheet.ranking if player in here] if result else here
    asked = (turn.player,) if is_asking or not turn.bidders else turn.bidders
    is_marked = not result and turn.phase != "misses"
    rows = [_row(sheet, hand, result, player, is_marked and player in asked) for player in players]
    keys = _keys(sheet, turn, latest)
    return Screen(turn, result, hand, _ladder(sheet, hand), rows, keys, _columns(len(keys)))


def ends_a_hand(sheet: Sheet, latest: Entry | None) -> bool:
    """Whether this entry closed a hand, in which case a stray tap may follow."""
    return isinstance(latest, Tricks | Misses) and latest.hand < sheet.record.open_hand.number


def _row(sheet: Sheet, hand: Hand, result: Row | None, player: int, asked: bool) -> PlayerRow:
    return PlayerRow(
        player=player,
        label=labels(sheet.names)[player],
        deals=not result and player == hand.dealer,
        asked=asked,
        bid=hand.bids.get(player),
        bid_is_hidden=player in hand.hidden_bids,
        tricks=hand.tricks.get(player),
        made=hand.made(player),
        points=result.points.get(player) if result else None,
        bounced=result is not None and player in result.bounced,
        total=sheet.totals[player],
        place=commentary.place(sheet, player),
        is_ahead=player in sheet.leaders,
        sits_out=not result and player in sheet.contenders and player not in hand.seats,
    )


def _ladder(sheet: Sheet, hand: Hand) -> list[Rung]:
    """The hands around this one. A bar's height follows its cards."""
    cards = [*(dealt.cards for dealt in sheet.record.hands), *sheet.to_come]
    first = max(0, min(hand.number - MOST_RUNGS // 2, len(cards) - MOST_RUNGS))
    shown = cards[first : first + MOST_RUNGS]
    most = max(shown)
    return [Rung(first + n + 1, 5 + 15 * dealt // most) for n, dealt in enumerate(shown)]


def _keys(sheet: Sheet, turn: Turn, latest: Entry | None) -> list[Key]:
    return [
        Key(
            number=number,
            allowed=turn.allows(number) and number != _answer_so_far(turn),
            forbidden=turn.forbids(number),
            is_the_bid=number == turn.hand.bids.get(turn.player),
            guard=_guard(sheet, latest, number),
        )
        for number in range(turn.hand.cards + 1)
    ]


def _answer_so_far(turn: Turn) -> int | None:
    return (turn.hand.bids if turn.phase == "bid" else turn.hand.tricks).get(turn.player)


def _guard(sheet: Sheet, latest: Entry | None, number: int) -> str:
    """A thumb that hasn't noticed the hand's end taps a count that was filled in for it.

    Only those keys wait, so any other bid is taken at once.
    """
    if isinstance(latest, Tricks) and ends_a_hand(sheet, latest):
        hand = sheet.record.hands[latest.hand - 1]
        if number == hand.tricks.get(hand.order[-1]):
            return "stray"
    match latest:
        case Bid(bid=tapped) | Tricks(tricks=tapped) if tapped == number:
            return "double"
    return "double" if isinstance(latest, Misses) else ""


def _columns(keys: int) -> int:
    """As few rows of keys as leave each wide enough for a thumb on the smallest phone."""
    return keys if keys <= 5 else math.ceil(keys / math.ceil(keys / 6))
