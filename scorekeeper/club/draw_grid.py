"""Rounds in which nobody meets twice, worked out where a search would seldom find them.

The players stand in a grid with a column for each table. A round takes the parallel lines of one
slope as its tables, and two points lie on only one line. That needs the arithmetic of a finite
field, which exists when the number of tables is a power of a prime: 2, 3, 4, 5, 7, 8, 9, 11, ...
"""

from itertools import product

Digits = tuple[int, ...]


def grid_rounds(players: int, tables: int) -> list[list[list[int]]]:
    """There are none if the grid would have more rows than columns, or there is no such field."""
    if tables < 2 or players > tables * tables:
        return []
    prime = next(divisor for divisor in range(2, tables + 1) if tables % divisor == 0)
    length = next((power for power in range(1, tables) if prime**power == tables), None)
    if length is None:
        return []
    powers, zero = _powers_of_a_generator(prime, length), (0,) * length
    numbers = [*powers, zero]
    rows = [range(first, min(first + tables, players)) for first in range(0, players, tables)]

    def times(one: int, other: int) -> Digits:
        is_zero = zero in (numbers[one], numbers[other])
        return zero if is_zero else powers[(one + other) % len(powers)]

    rounds = []
    for slope in range(tables):
        lines: dict[Digits, list[int]] = {number: [] for number in numbers}
        for height, row in enumerate(rows):
            shift = times(slope, height)
            for column, player in zip(numbers, row, strict=False):
                line = tuple((a + b) % prime for a, b in zip(column, shift, strict=True))
                lines[line].append(player)
        rounds.append(list(lines.values()))
    if len(rows) == tables:
        rounds.append([list(row) for row in rows])
    return rounds


def _powers_of_a_generator(prime: int, length: int) -> list[Digits]:
    """All the field's numbers but zero, as polynomials: 1, x, x², and so on.

    Each way to replace the power that no longer fits is tried, until one gives them all.
    """
    one = (1,) + (0,) * (length - 1)
    for replacement in product(range(prime), repeat=length):
        powers = [one]
        for _ in range(prime**length - 1):
            *lower, highest = powers[-1]
            shifted = zip((0, *lower), replacement, strict=True)
            powers.append(tuple((digit + highest * add) % prime for digit, add in shifted))
        if powers.pop() == one and len(set(powers)) == len(powers):
            return powers
    raise AssertionError("Every finite field has a generator.")
