"""Every entry of a game in a plain sentence, those that were undone too."""

from dataclasses import dataclass

from scorekeeper.game.entries import Bid, HiddenBid, Misses, Tricks, Trump, Undo, in_force
from scorekeeper.game.game import Game
from scorekeeper.game.record import Record
from scorekeeper.game.undoable_record import UndoableRecord
from scorekeeper.language.messages import _
from scorekeeper.wording import entries


@dataclass(frozen=True)
class Event:
    index: int
    hand: int
    sentence: str
    is_routine: bool
    was_undone: bool


def history(game: Game, first: int, last: int) -> list[Event]:
    """The entries from one index up to another, the latest first."""
    record, stands, events = UndoableRecord(game.as_of(first)), in_force(game.entries), []
    for index, entry in enumerate(game.entries[first:last], start=first):
        hand, told = record.open_hand.number, set(record.open_hand.tricks)
        if isinstance(entry, Undo):
            sentence = _("Undone: {entry}", entry=entries.latest(record))
            record.enter(entry)
            events.append(Event(index, record.open_hand.number, sentence, False, False))
            continue
        record.enter(entry)
        sentence = entries.latest(record)
        if isinstance(entry, Tricks) and record.open_hand.number > hand:
            sentence = _with_the_rest(record, entry, {*told, entry.player}) or sentence
        is_routine = isinstance(entry, Bid | HiddenBid | Tricks | Misses | Trump)
        events.append(Event(index, hand, sentence, is_routine, index not in stands))
    return events[::-1]


def _with_the_rest(record: Record, last: Tricks, told: set[int]) -> str:
    """The count that closed a hand, with those that it made certain, if there were any."""
    hand = record.hands[last.hand - 1]
    rest = [(p, n) for p, n in hand.tricks.items() if p not in told]
    name = record.names[last.player]
    if len(rest) == 1:
        [(other, left)] = rest
        return _(
            "{name} took {tricks}, so {other} took {left}",
            name=name,
            tricks=last.tricks,
            other=record.names[other],
            left=left,
        )
    if rest and not hand.possible and not any(tricks for _player, tricks in rest):
        return _("{name} took {tricks}, so the rest took none", name=name, tricks=last.tricks)
    return ""
