"""A season's dates, in words."""

from datetime import date

from scorekeeper.language.formats import day
from scorekeeper.language.messages import _


def period_title(first: date | None, last: date | None) -> str:
    if first and last:
        return _("{first} to {last}", first=day(first), last=day(last))
    if first:
        return _("Since {day}", day=day(first))
    return _("Until {day}", day=day(last)) if last else _("All time")
