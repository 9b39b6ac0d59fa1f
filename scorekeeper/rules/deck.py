"""How many cards there are, and how far they go round."""

from typing import Literal

from scorekeeper.language.messages import _, ngettext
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
        raise Refusal(_("A hand needs at least 1 card each, not {cards}.", cards=cards))
    if cards > MOST_CARDS:
        raise Refusal(
            _("A hand has at most {most} cards each, not {cards}.", most=MOST_CARDS, cards=cards)
        )
    if cards * players > deck:
        need = ngettext(
            "{n} card each for {players} players takes {needed} cards, and the deck has {deck}.",
            "{n} cards each for {players} players takes {needed} cards, and the deck has {deck}.",
            cards,
            players=players,
            needed=cards * players,
            deck=deck,
        )
        if deck < players:
            advice = _("Use a larger deck.")
        else:
            advice = _("Deal at most {most}, or use a larger deck.", most=deck // players)
        raise Refusal(_("{need} {advice}", need=need, advice=advice))
