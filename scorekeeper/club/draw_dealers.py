"""Sharing out the first deal, which goes with a table's last seat."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import chain
from math import ceil

from scorekeeper.club.draw_search import Seating
from scorekeeper.club.tournament import Table


def with_dealers(played: Sequence[Seating], coming: Sequence[Seating]) -> tuple[Table, ...]:
    """The first of the coming rounds, with each table turned so that its dealer sits last.

    The later ones matter too: a table of people who have all had their turn can often be avoided.
    """
    dealt = Counter(table[-1] for table in chain(*played))
    turns = [dealt[player] for player in chain(*coming[0])]
    until_all_have_dealt = ceil(turns.count(min(turns)) / len(coming[0]))
    dealers = _dealers(list(chain(*coming[:until_all_have_dealt])), dealt)
    return tuple(map(_dealer_last, coming[0], dealers))


def _dealers(tables: Seating, dealt: Counter[int]) -> list[int]:
    """A matching. Whoever takes a table may pass on another of theirs, and so on down a chain."""
    dealers: dict[int, int] = {}
    tables_of: dict[int, list[int]] = defaultdict(list)
    for new, table in enumerate(tables):
        offered = dict.fromkeys(table, new)
        reached = list(table)
        for player in reached:
            if not dealt[player]:
                break
            for number in tables_of[player]:
                others = [other for other in tables[number] if other not in offered]
                offered.update(dict.fromkeys(others, number))
                reached.extend(others)
        taker = min(reached, key=dealt.__getitem__)
        dealt[taker] += 1
        while (number := offered[taker]) != new:
            giver, dealers[number] = dealers[number], taker
            tables_of[giver].remove(number)
            tables_of[taker].append(number)
            taker = giver
        dealers[new] = taker
        tables_of[taker].append(new)
    return [dealers[number] for number in range(len(tables))]


def _dealer_last(table: Sequence[int], dealer: int) -> Table:
    after = table.index(dealer) + 1
    return (*table[after:], *table[:after])
