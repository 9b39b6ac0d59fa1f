"""How long the rest of a game will take, and the plans for changing that."""

from scorekeeper.game.analysis.pace import Plan
from scorekeeper.language.messages import _, lazy, ngettext
from scorekeeper.rules.schedule import Schedule

_PLANS = {
    Plan.ONE_MORE: lazy("One more hand"),
    Plan.ONE_MORE_EACH: lazy("One more hand for each dealer"),
    Plan.END_OF_LAP: lazy("Stop when the hands run out"),
    Plan.EVERY_OTHER: lazy("Every other hand"),
    Plan.STRAIGHT_DOWN: lazy("Straight down to one card"),
    Plan.NO_MORE: lazy("Make this the last hand"),
}


def plan_title(plan: Plan, hands: Schedule) -> str:
    if plan is Plan.A_FEW_MORE:
        return ngettext("Stop after {n} more", "Stop after {n} more", len(hands))
    return str(_PLANS[plan])


def duration(minutes: int) -> str:
    hours, minutes = divmod(minutes, 60)
    if not hours:
        return _("about {minutes} min", minutes=minutes)
    if not minutes:
        return _("about {hours} h", hours=hours)
    return _("about {hours} h {minutes} min", hours=hours, minutes=minutes)


def hands_to_go(hands: int, minutes: int | None) -> str:
    if minutes is None:
        return ngettext("{n} more hand after this", "{n} more hands after this", hands)
    return ngettext(
        "{n} more hand after this: {time} to go",
        "{n} more hands after this: {time} to go",
        hands,
        time=duration(minutes),
    )
