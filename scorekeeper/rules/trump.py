"""Which suit is trump."""

NO_TRUMP = "none"
TURNED = "turned"

SUITS = {"spades": "♠", "hearts": "♥", "diamonds": "♦", "clubs": "♣"}
TRUMPS = (*SUITS, NO_TRUMP)


def known_trump(rule: str, cards_left: int) -> str | None:
    """A hand's trump where the rules settle it, or None where the table turns a card."""
    return NO_TRUMP if rule == NO_TRUMP or cards_left == 0 else None


def trump_name(trump: str) -> str:
    return "no trump" if trump == NO_TRUMP else trump
