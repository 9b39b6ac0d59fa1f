"""Who leads, and what follows from the tricks adding up to the cards."""

from collections.abc import Mapping, Sequence

LEADS = ("left", "dealer", "highest-bid")


def leader(lead: str, dealer: int, seats: Sequence[int], bids: Mapping[int, int]) -> int:
    """Who plays the first card. Seats start on the dealer's left, and bids are in bidding order."""
    if lead == "highest-bid":
        return max(bids, key=bids.__getitem__)
    return dealer if lead == "dealer" and dealer in seats else seats[0]


def certain_tricks(cards: int, taken: Mapping[int, int], order: Sequence[int]) -> dict[int, int]:
    """The counts that nobody needs to be asked for."""
    left = cards - sum(taken.values())
    waiting = [player for player in order if player not in taken]
    return dict.fromkeys(waiting, left) if left == 0 or len(waiting) == 1 else {}
