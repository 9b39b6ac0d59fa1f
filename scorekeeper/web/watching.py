"""What a watcher's screen shows besides the standings."""

from dataclasses import dataclass

from flask import request, url_for

from scorekeeper.game import play
from scorekeeper.game.history import Event, history
from scorekeeper.game.turn import Turn
from scorekeeper.store.games import StoredGame
from scorekeeper.web import access
from scorekeeper.web.access import Role

ME = "me"
# About a hand's worth, so that whoever looks up a little late still sees an undo.
RECENT_ENTRIES = 12


@dataclass(frozen=True)
class Watcher:
    me: int | None
    has_seat: bool
    my_turn: Turn | None
    """The question, if this browser may answer it from its seat."""
    my_bid: int | None
    changes: list[Event]


def watcher(stored: StoredGame, role: Role) -> Watcher:
    sheet = stored.sheet
    turn = play.current_turn(sheet)
    asked = next((seat for seat in role.seats if seat in turn.bidders), None)
    me = next(iter(role.seats), _marked(stored)) if asked is None else asked
    may_see = me in role.seats or not sheet.sealed_hand
    last = stored.game.sequence
    recent = history(stored.game, sheet.sealed_hand, max(0, last - RECENT_ENTRIES), last)
    return Watcher(
        me,
        has_seat=bool(role.seats),
        my_turn=None if asked is None else play.turn_for(sheet, asked),
        my_bid=turn.hand.bids.get(me) if me is not None and may_see else None,
        changes=[event for event in recent if not event.is_routine][:2],
    )


def _marked(stored: StoredGame) -> int | None:
    """The player that this watcher says they are. It gives no rights, so anybody may say it."""
    said = request.args.get(ME, request.cookies.get(ME, ""))
    me = next((player for player in stored.sheet.seats if str(player) == said), None)
    if ME in request.args:
        path = url_for("table.show", address=stored.address)
        access.set_cookie(ME, "" if me is None else said, path)
    return me
