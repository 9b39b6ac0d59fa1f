"""A game file into a game. Its results are checked, never trusted."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from scorekeeper.files.gamefile import game_file, written_hand
from scorekeeper.files.parsing import parse, shown
from scorekeeper.files.schema import GameFile, HandPart, OpenPart
from scorekeeper.files.text import decode
from scorekeeper.game.checks import check_bid, check_tricks, check_tricks_add_up, check_trump
from scorekeeper.game.entries import Bid, End, Tricks, Trump
from scorekeeper.game.game import Game, start
from scorekeeper.game.record import Record
from scorekeeper.game.sheet import Ending, Sheet, tally
from scorekeeper.game.turn import forbidden_for
from scorekeeper.rules.refusal import Refusal
from scorekeeper.rules.schedule import check_length
from scorekeeper.rules.words import count, quoted

_HAND_RESULTS = {"cards": None, "dealer": None, "points": None, "totals": None, "counted": True}


@dataclass(frozen=True)
class Reading:
    game: Game
    sheet: Sheet
    warnings: list[str]


def read_game_file(content: bytes) -> Reading:
    text, warnings = decode(content)
    file = parse(text)
    game = start(file.players, file.rules.agreement(), file.first_dealer)
    record = Record(game)
    if file.hands:
        check_length(len(file.hands))
    for number, written in enumerate(file.hands, start=1):
        try:
            _write_hand(record, number, written)
        except Refusal as refusal:
            raise Refusal(f"Hand {number}: {refusal}") from None
    if file.ended_early:
        record.write(End())
    sheet = tally(record)
    _check_schedule_suffices(sheet)
    return Reading(game.after(*record.facts), sheet, [*warnings, *_warnings(file, sheet)])


def _write_hand(record: Record, number: int, written: HandPart) -> None:
    hand, names = record.open_hand, record.names
    bids, tricks = _said(written.bids, names, "bids"), _said(written.tricks, names, "tricks")
    if hand.number < number:
        if bids or tricks:
            raise Refusal(f"It has begun, but hand {hand.number} isn't finished.")
        return
    if written.trump is not None and hand.trump_is_turned:
        check_trump(hand, written.trump.lower())
        record.write(Trump(number, written.trump.lower()))
    for player in (p for p in hand.order if p in bids):
        check_bid(hand, names[player], bids[player])
        record.write(Bid(number, player, bids[player]))
    if tricks and not hand.is_bid:
        waiting = next(names[p] for p in hand.order if p not in bids)
        raise Refusal(f"It has tricks, but {waiting} has no bid.")
    if len(tricks) == len(hand.order):
        check_tricks_add_up(hand, list(tricks.values()))
    for player in (p for p in hand.order if p in tricks):
        if hand.tricks.get(player) != tricks[player]:
            check_tricks(hand, names[player], tricks[player])
            record.write(Tricks(number, player, tricks[player]))


def _said(numbers: list[int | None] | None, names: Sequence[str], what: str) -> dict[int, int]:
    if numbers and len(numbers) != len(names):
        raise Refusal(
            f'"{what}" has {count(len(numbers), "value")} for {len(names)} players. '
            "Write null for one that isn't said yet."
        )
    return {player: number for player, number in enumerate(numbers or ()) if number is not None}


def _check_schedule_suffices(sheet: Sheet) -> None:
    hands = len(sheet.scored)
    if sheet.ending is Ending.PLAYED_OUT and len(sheet.rows) > hands:
        raise Refusal(f"Hand {hands + 1}: The schedule has only {count(hands, 'hand')}.")


def _warnings(file: GameFile, sheet: Sheet) -> Iterator[str]:
    for written, row in zip(file.hands, sheet.rows, strict=False):
        hand, found = row.hand, _HAND_RESULTS | written_hand(sheet, row)
        faults = list(_differences(written, found))
        if written.trump is not None and written.trump.lower() != hand.trump:
            faults.append(_difference("trump", written.trump, hand.trump))
        faults += [
            f"{sheet.names[player]} bid {bid}, which made the bids add up to the cards."
            for player, bid in hand.bids.items()
            if bid == forbidden_for(hand, sheet.rules, player)
        ]
        if hand.is_played and not row.counts and "counted" not in (written.model_extra or {}):
            faults.append("It isn't counted, because the game was already won.")
        yield from (f"Hand {hand.number}: {fault}" for fault in faults)
    yield from _differences(file, game_file(sheet))


def _differences(part: OpenPart, found: dict[str, Any]) -> Iterator[str]:
    for key, stated in (part.model_extra or {}).items():
        if key not in found:
            yield f"The key {quoted(key)} is unknown, and was passed over."
        elif stated != found[key]:
            yield _difference(key, stated, found[key])


def _difference(key: str, stated: object, found: object) -> str:
    return f'The file gives "{key}" as {shown(stated)}, but the rules give {shown(found)}.'
