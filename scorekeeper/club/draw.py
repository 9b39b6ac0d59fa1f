"""Who sits where in the next round: by a draw, by the standings, or in a final."""

from collections import Counter
from collections.abc import Sequence
from itertools import islice
from random import Random

from scorekeeper.club.tournament import Round, Table, Tournament, table_sizes
from scorekeeper.rules.players import check_table_size


def draw(tournament: Tournament) -> Round:
    players = tournament.present
    Random(len(tournament.rounds)).shuffle(players)
    return by_standings(tournament, players)


def by_standings(tournament: Tournament, ranking: Sequence[int]) -> Round:
    """The leaders sit at the first table, the next best at the second, and so on."""
    players = _present_in_order(tournament, ranking)
    sizes, waiting = table_sizes(len(players), tournament.most_at_a_table), iter(players)
    return Round(_with_dealers(tournament, [list(islice(waiting, size)) for size in sizes]))


def final(tournament: Tournament, ranking: Sequence[int], size: int) -> Round:
    """One table, of the best who are still there."""
    finalists = _present_in_order(tournament, ranking)[: max(size, 0)]
    check_table_size(len(finalists))
    return Round(_with_dealers(tournament, [finalists]), is_final=True)


def _present_in_order(tournament: Tournament, ranking: Sequence[int]) -> list[int]:
    everybody = dict.fromkeys([*ranking, *tournament.present])
    return [player for player in everybody if player not in tournament.dropped]


def _with_dealers(tournament: Tournament, tables: Sequence[Sequence[int]]) -> tuple[Table, ...]:
    """Whoever has dealt first least often takes the last seat, and so the first deal."""
    dealt = Counter(table[-1] for table in tournament.tables.values())
    return tuple(tuple(sorted(table, key=lambda player: -dealt[player])) for table in tables)
