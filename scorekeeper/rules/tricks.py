"""Who leads, and what follows from the tricks adding up to the cards."""

from collections.abc import Mapping, Sequence

LEADS = {
    "left": "The player on the dealer's left leads.",
    "dealer": "The dealer leads.",
}


def leader(lead: str, dealer: int, order: Sequence[int]) -> int:
    """Who plays the first card. The order starts on the dealer's left."""
    return dealer if lead == "dealer" else order[0]


def certain_tricks(cards: int, taken: Mapping[int, int], order: Sequence[int]) -> dict[int, int]:
    """The counts that nobody needs to be asked for."""
    left = cards - sum(taken.values())
    waiting = [player for player in order if player not in taken]
    return dict.fromkeys(waiting, left) if left == 0 or len(waiting) == 1 else {}
