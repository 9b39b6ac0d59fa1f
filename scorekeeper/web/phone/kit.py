"""What a phone needs to start a game on its own: each set of rules, settled for each table."""

from collections.abc import Iterable, Mapping
from typing import Any

from scorekeeper.game.codec import encode_rules
from scorekeeper.rules.players import FEWEST_PLAYERS, MOST_PLAYERS
from scorekeeper.rules.refusal import Refusal
from scorekeeper.web.forms.rules_choice import Offer


def kit(offers: Mapping[str, Offer], regulars: Iterable[str]) -> dict[str, Any]:
    return {"offers": [_settled(key, one) for key, one in offers.items()], "regulars": [*regulars]}


def _settled(key: str, offer: Offer) -> dict[str, Any]:
    sizes = range(FEWEST_PLAYERS, MOST_PLAYERS + 1)
    return {
        "key": key,
        "title": str(offer.title),
        "agreement": encode_rules(offer.agreement),
        "tables": {players: _at_a_table_of(players, offer) for players in sizes},
    }


def _at_a_table_of(players: int, offer: Offer) -> dict[str, Any]:
    """The two rules that depend on the number of players. The agreement has all the others."""
    try:
        if offer.preset:
            offer.preset.check_table_size(offer.agreement, players)
        rules = offer.agreement.settle(players)
    except Refusal as refusal:
        return {"refusal": str(refusal)}
    return {"deck": rules.deck, "schedule": rules.schedule}
