"""How many cards there are, and how far they go round."""

from typing import Literal

from scorekeeper.language.formats import count
from scorekeeper.rules.refusal import Refusal

ONE_DECK = 52
LARGEST_DECK = 1000
MOST_CARDS = 26

Deck = int | Literal["8-each"] | None


def deck_size(deck: Deck, players: int) -> int:
    if isinstance(deck, int):
        return deck
    if deck == "8-each":
        return 8 * players
    return ONE_DECK if players <= 5 else 2 * ONE_DECK


def most_cards(deck: int, players: int) -> int:
    """The largest hand that can be dealt to everybody."""
    return min(deck // players, MOST_CARDS)


def check_deal(cards: int, deck: int, players: int) -> None:
    if cards < 1:
        raise Refusal(f"A hand needs at least 1 card each, not {cards}.")
    if cards > MOST_CARDS:
        raise Refusal(f"A hand has at most {MOST_CARDS} cards each, not {cards}.")
    if cards * players > deck:
        way_out = f"Deal at most {deck // players}, or use" if deck >= players else "Use"
        raise Refusal(
            f"{count(cards, 'card')} each for {players} players takes {cards * players} cards, "
            f"and the deck has {deck}. {way_out} a larger deck."
        )
