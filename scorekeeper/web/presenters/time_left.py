"""How much of a stored game is still to play."""

from scorekeeper.game.analysis import pace
from scorekeeper.language.messages import _
from scorekeeper.rules.schedule import Schedule
from scorekeeper.store.games import StoredGame
from scorekeeper.wording import pace as wording


def minutes_left(stored: StoredGame, to_come: Schedule) -> int | None:
    """For the hand in play and these, at the table's own pace, once it has one."""
    sheet = stored.sheet
    seconds = pace.seconds_a_trick(sheet, stored.game.entries, stored.times, stored.started_at)
    in_play = (sheet.turn.hand.cards,) if sheet.turn else ()
    return pace.minutes_for(in_play + to_come, seconds) if seconds else None


def hands_to_go(stored: StoredGame) -> str:
    to_come = stored.sheet.to_come
    if not (stored.sheet.length and to_come):
        return _("The hands to play, and what they score")
    return wording.hands_to_go(len(to_come), minutes_left(stored, to_come))
