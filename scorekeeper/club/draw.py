"""Who sits where in the next round: by a draw, by the standings, or in a final."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import chain, islice
from random import Random

from scorekeeper.club.draw_dealers import with_dealers
from scorekeeper.club.draw_grid import grid_rounds
from scorekeeper.club.draw_search import Seating, best_rounds
from scorekeeper.club.tournament import Round, Table, Tournament, table_sizes
from scorekeeper.rules.players import check_table_size


def draw(tournament: Tournament, seed: str = "") -> Round:
    """The next round, in which people meet as few others again as can be.

    The best round for now can leave only bad ones for later, so the whole evening is planned at
    once. That plan isn't stored: it follows from the first round, and is kept to until somebody
    comes, goes or sits elsewhere. Then the rest is planned again, starting from it.

    The seed shuffles the first round, so that the same people get another draw on another evening.
    """
    players, played = tournament.present, _played(tournament)
    sizes = table_sizes(len(players), tournament.most_at_a_table)
    first = played[0] if played else _cut(Random(seed).sample(players, len(players)), sizes)
    plan = _plan_from(first, max(tournament.planned_rounds, len(played) + 1))
    coming: Sequence[Seating] = plan[len(played) :]
    same_players = sorted(chain(*first)) == players and [*map(len, first)] == list(sizes)
    if same_players and played == plan[: len(played)]:
        return Round(plan[len(played)])
    return Round(with_dealers(played, best_rounds(players, sizes, played, coming)))


def by_standings(tournament: Tournament, ranking: Sequence[int]) -> Round:
    """The leaders sit at the first table, the next best at the second, and so on."""
    players = _present_in_order(tournament, ranking)
    tables = _cut(players, table_sizes(len(players), tournament.most_at_a_table))
    return Round(with_dealers(_played(tournament), [tables]))


def final(tournament: Tournament, ranking: Sequence[int], size: int) -> Round:
    """One table, of the best who are still there."""
    finalists = _present_in_order(tournament, ranking)[: max(size, 0)]
    check_table_size(len(finalists))
    return Round(with_dealers(_played(tournament), [[finalists]]), is_final=True)


def _plan_from(first: Seating, rounds: int) -> list[tuple[Table, ...]]:
    """Every round of an evening that begins like this one."""
    tables = sorted(first, key=len, reverse=True)
    plan = plan_for(tuple(map(len, tables)), rounds)
    player = dict(zip(chain(*plan[0]), chain(*tables), strict=True))
    return [tuple(tuple(player[n] for n in table) for table in one) for one in plan]


@lru_cache(maxsize=16)
def plan_for(sizes: tuple[int, ...], rounds: int) -> Sequence[Seating]:
    """For players who are only numbers."""
    players = range(sum(sizes))
    grid, random = grid_rounds(len(players), len(sizes)), Random(0)
    drafts: list[Seating] = list(grid) or [[]] * rounds
    while len(drafts) < rounds:
        shuffled = random.sample(players, len(players))
        drafts += [[[shuffled[n] for n in table] for table in one] for one in grid]
    coming = best_rounds(players, sizes, [], drafts[:rounds])
    plan: list[Seating] = []
    for number in range(rounds):
        plan.append(with_dealers(plan, coming[number:]))
    return plan


def _played(tournament: Tournament) -> list[tuple[Table, ...]]:
    return [one.tables for one in tournament.rounds]


def _present_in_order(tournament: Tournament, ranking: Sequence[int]) -> list[int]:
    everybody = dict.fromkeys([*ranking, *tournament.present])
    return [player for player in everybody if player not in tournament.dropped]


def _cut(players: Sequence[int], sizes: Sequence[int]) -> Seating:
    waiting = iter(players)
    return [list(islice(waiting, size)) for size in sizes]
