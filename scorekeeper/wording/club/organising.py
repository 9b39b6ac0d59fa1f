"""What an organiser is told about the tables."""

from collections import Counter
from collections.abc import Sequence

from scorekeeper.language.formats import listed
from scorekeeper.language.messages import _, ngettext


def seating_plan(sizes: Sequence[int]) -> str:
    """Such as "14 players: 2 tables of 5 and 1 table of 4"."""
    if not sizes:
        return ""
    tables = [
        ngettext("{n} table of {size}", "{n} tables of {size}", count, size=size)
        for size, count in Counter(sizes).items()
    ]
    return _("{players} players: {tables}", players=sum(sizes), tables=listed(tables))
