"""How long one round's draw takes for 200 people, at each size of table."""

import time
from dataclasses import replace

from benchmarks.bench import report
from scorekeeper.club import draw
from scorekeeper.club.tournament import MOST_ENTRANTS, MOST_ROUNDS, Tournament
from scorekeeper.rules.house import Agreement
from scorekeeper.rules.players import FEWEST_PLAYERS, MOST_PLAYERS

LIMIT_MS = 2000
NAMES = tuple(f"Player {number}" for number in range(MOST_ENTRANTS))


def run(_folder):
    usual = Tournament("", NAMES, Agreement(), 5, 4)
    report("The slowest draw of 200 at fours in 5 rounds, to 2 s", slowest(usual), LIMIT_MS, 1)
    times = {
        size: slowest(replace(usual, planned_rounds=MOST_ROUNDS, most_at_a_table=size))
        for size in range(FEWEST_PLAYERS, MOST_PLAYERS + 1)
    }
    report("The same in 20 rounds, at any size of table", max(times.values()), LIMIT_MS, 1)
    print("  By size:", ", ".join(f"{size}: {spent:.0f}" for size, spent in times.items()))


def slowest(tournament):
    """Of the first round, and of the second and the last after two people have gone home."""
    first, rounds = timed_draw(tournament), []
    for _ in range(tournament.planned_rounds - 1):
        rounds.append(draw.draw(replace(tournament, rounds=tuple(rounds))))
    fewer = replace(tournament, dropped=frozenset({0, 1}))
    later = [timed_draw(replace(fewer, rounds=tuple(played))) for played in (rounds[:1], rounds)]
    return max(first, *later)


def timed_draw(tournament):
    """Milliseconds by the clock, with no plan in the cache."""
    draw.plan_for.cache_clear()
    began = time.perf_counter()
    draw.draw(tournament)
    return (time.perf_counter() - began) * 1000
