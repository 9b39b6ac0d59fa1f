"""The race to a target, and who stands where."""

from collections.abc import Sequence

LARGEST_TARGET = 100_000


def bounce(total: int, target: int | None) -> int:
    """A total that goes over the target falls back by the excess."""
    return total if target is None or total <= target else target - (total - target)


def places(totals: Sequence[int]) -> tuple[int, ...]:
    """Equal totals share a place, and the next one is skipped: 1, 1, 3."""
    return tuple(1 + sum(other > total for other in totals) for total in totals)
