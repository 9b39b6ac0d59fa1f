"""A search for rounds in which few people meet again, and the larger tables are shared out.

A plan has a cost. Each time that a pair meets costs more than the time before, and so, far less,
does each time that somebody sits at the rarer size of table. Two players of one round are swapped
while that lowers the cost, and now and then though it doesn't, to get out of a dead end
(simulated annealing). The search counts its steps and never the time, so it always ends alike.
"""

from collections.abc import Iterator, Sequence
from itertools import chain, combinations, cycle, product
from math import comb, exp
from operator import itemgetter
from random import Random

Seating = Sequence[Sequence[int]]
"""One round's tables."""

MEETING_AGAIN, RARE_TABLE_AGAIN = 100_000, 100
# Of two plans that are otherwise as good, the one with a third time for somebody is the worse.
THIRD_TIME = 10
# Work is counted in swaps weighed. The most takes about a quarter of a second.
MOST_WORK, WORK_FOR_A_SEAT = 500_000, 4_000


def best_rounds(
    players: Sequence[int],
    sizes: Sequence[int],
    played: Sequence[Seating],
    drafts: Sequence[Seating],
) -> list[Seating]:
    """A round for each draft, to follow those that were played.

    A draft is where the search starts. It may be empty, or hold the wrong people or tables.
    """
    plan = _Plan(players, sizes, played, len(drafts))
    for draft in drafts:
        plan.add(draft)
    if len(sizes) == 1:
        return list(plan.rounds)
    work = min(MOST_WORK, WORK_FOR_A_SEAT * len(players) * len(drafts))
    return list(_repeats_last(plan.improved(work), played))


def _prices(again: int, most: int) -> list[int]:
    """What one more time costs, by the number of times so far."""
    return [again * times + THIRD_TIME * comb(times, 2) for times in range(most + 1)]


class _Plan:
    def __init__(
        self, players: Sequence[int], sizes: Sequence[int], played: Sequence[Seating], more: int
    ) -> None:
        self.players, self.sizes, self.random = players, sizes, Random(len(played))
        self.rounds: list[list[list[int]]] = []
        self.cost = 0
        self.meeting_prices = _prices(MEETING_AGAIN, len(played) + more)
        self.table_prices = _prices(RARE_TABLE_AGAIN, len(played) + more)
        everybody = range(max(chain(players, *chain(*played))) + 1)
        self.met = [[0 for _ in everybody] for _ in everybody]
        # For each pair: what another meeting would cost, and what one fewer would save.
        self.price = [[0 for _ in everybody] for _ in everybody]
        self.saving = [[0 for _ in everybody] for _ in everybody]
        self.at_rare_tables = [0 for _ in everybody]
        rarer = max if 2 * sizes.count(max(sizes)) * max(sizes) <= len(players) else min

        def rare_ones(sizes: Sequence[int]) -> list[bool]:
            return [min(sizes) < max(sizes) and size == rarer(sizes) for size in sizes]

        self.is_rare = rare_ones(sizes)
        for tables in played:
            for table, is_rare in zip(tables, rare_ones([*map(len, tables)]), strict=True):
                for seat, player in enumerate(table):
                    self._count(player, table[:seat], is_rare, 1)

    def add(self, draft: Seating) -> None:
        """Keep what fits of the draft, and seat each of the others where it costs least."""
        waiting = set(self.players)
        kept = sorted(([one for one in table if one in waiting] for table in draft), key=len)
        tables: list[list[int]] = [[] for _ in self.sizes]

        def seat(player: int, number: int) -> None:
            self.cost += self._price_at(player, tables[number], self.is_rare[number])
            self._count(player, tables[number], self.is_rare[number], 1)
            tables[number].append(player)
            waiting.remove(player)

        for number, table in enumerate(kept[::-1][: len(tables)]):
            for player in table[: self.sizes[number]]:
                seat(player, number)
        for player in self.random.sample(sorted(waiting), len(waiting)):
            offers = [
                (self._price_at(player, table, self.is_rare[number]), len(table), number)
                for number, table in enumerate(tables)
                if len(table) < self.sizes[number]
            ]
            seat(player, min(offers)[-1])
        self.rounds.append(tables)

    def improved(self, work: int) -> list[Seating]:
        """The best rounds that this much work finds."""
        best, lowest, left = self._copy(), self.cost, work
        seats = [(number, seat) for number, size in enumerate(self.sizes) for seat in range(size)]
        turns = list(product(self.rounds, seats))
        self.random.shuffle(turns)
        for tables, (number, seat) in cycle(turns):
            if left <= 0 or not lowest:
                break
            left -= 3  # Even a look at a player who is well seated takes time.
            if not self._saving_at(tables[number][seat], tables[number], self.is_rare[number]):
                continue
            left -= len(seats) + 2 * len(tables) + len(seats) * self.sizes[0] // 8
            change, other_number, other_seat = self._best_swap(tables, number, seat)
            if change <= 0 or self.random.random() < exp(-change / self._heat(left / work)):
                self._swap(tables, (number, seat), (other_number, other_seat))
                self.cost += change
                if self.cost < lowest:
                    best, lowest = self._copy(), self.cost
        return best

    def _heat(self, share_left: float) -> float:
        """How much worse a swap may well be. It cools, and the last fifth only evens out sizes."""
        if share_left < 0.2:
            return RARE_TABLE_AGAIN / 4
        return 0.6 * MEETING_AGAIN * share_left

    def _best_swap(self, tables: Seating, number: int, seat: int) -> tuple[int, int, int]:
        """The change in the cost, and the other's table and seat. Chance settles a tie."""
        player, is_rare = tables[number][seat], self.is_rare[number]
        staying = [self.price[one] for one in tables[number] if one != player]
        price_here = [*map(sum, zip(*staying, strict=True))]
        saving = self._saving_at(player, tables[number], False)
        prices, savings, times = self.price[player], self.saving, self.at_rare_tables
        swaps = []
        for other_number, table in enumerate(tables):
            if other_number == number:
                continue
            of_table = itemgetter(*table)
            move = sum(of_table(prices)) - saving
            to_rare = self.is_rare[other_number] - is_rare
            for other_seat, other in enumerate(table):
                change = move - prices[other] + price_here[other] - sum(of_table(savings[other]))
                if to_rare:
                    comes, goes = (player, other) if to_rare > 0 else (other, player)
                    change += self.table_prices[times[comes]] - self.table_prices[times[goes] - 1]
                swaps.append((change, other_number, other_seat))
        least = min(swaps)[0]
        return self.random.choice([swap for swap in swaps if swap[0] == least])

    def _swap(self, tables: list[list[int]], *seats: tuple[int, int]) -> None:
        leaving = [tables[number].pop(seat) for number, seat in seats]
        for (number, seat), goes, comes in zip(seats, leaving, leaving[::-1], strict=True):
            self._count(goes, tables[number], self.is_rare[number], -1)
            self._count(comes, tables[number], self.is_rare[number], 1)
            tables[number].insert(seat, comes)

    def _price_at(self, player: int, table: Sequence[int], is_rare: bool) -> int:
        for_size = self.table_prices[self.at_rare_tables[player]] if is_rare else 0
        return for_size + sum(map(self.price[player].__getitem__, table))

    def _saving_at(self, player: int, table: Sequence[int], is_rare: bool) -> int:
        for_size = self.table_prices[self.at_rare_tables[player] - 1] if is_rare else 0
        return for_size + sum(map(self.saving[player].__getitem__, table))

    def _count(self, player: int, others: Sequence[int], is_rare: bool, step: int) -> None:
        """The player joins these others, or with a step of -1 leaves them."""
        if is_rare:
            self.at_rare_tables[player] += step
        met, price, saving, prices = self.met, self.price, self.saving, self.meeting_prices
        for other in others:
            times = met[player][other] = met[other][player] = met[player][other] + step
            price[player][other] = price[other][player] = prices[times]
            saving[player][other] = saving[other][player] = prices[times - 1] if times else 0

    def _copy(self) -> list[Seating]:
        return [[*map(tuple, tables)] for tables in self.rounds]


def _repeats_last(rounds: Sequence[Seating], played: Sequence[Seating]) -> Iterator[Seating]:
    """An evening may end early, so the round with the most new meetings always comes next."""
    met = set[tuple[int, int]]().union(*map(_pairs, played))
    waiting = [(_pairs(tables), tables) for tables in rounds]
    while waiting:
        pairs, tables = min(waiting, key=lambda one: len(one[0] & met))
        waiting.remove((pairs, tables))
        met |= pairs
        yield tables


def _pairs(tables: Seating) -> set[tuple[int, int]]:
    return {pair for table in tables for pair in combinations(sorted(table), 2)}
