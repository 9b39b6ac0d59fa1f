"""Who deals, who bids when, and what may be bid."""

from collections.abc import Sequence


def from_left_of(player: int, seating: Sequence[int]) -> tuple[int, ...]:
    """Everybody, clockwise, starting on this player's left and ending with them."""
    after = seating.index(player) + 1
    return (*seating[after:], *seating[:after])


def next_dealer(dealer: int, seating: Sequence[int]) -> int:
    return from_left_of(dealer, seating)[0]


def forbidden_bid(cards: int, other_bids: Sequence[int]) -> int | None:
    """The bid that would let everybody make theirs, if there is one."""
    left = cards - sum(other_bids)
    return left if left >= 0 else None
