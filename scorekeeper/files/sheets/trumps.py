"""Reads the trump that an old sheet notes for a hand."""

import re
from functools import lru_cache

from scorekeeper.files.sheets.cells import Cell
from scorekeeper.files.sheets.layout.draft import DraftHand
from scorekeeper.files.sheets.layout.headings import Meaning
from scorekeeper.rules.trump import NO_TRUMP, TRUMPS, typed_trumps

# In the languages of the headings. Their initials clash, so only English ones are read.
_NAMES = {
    "spades": "schoppen, pik, pique, piques, picas, picche, espadas, pică, pica, spader, pikk",
    "hearts": "harten, herz, cœur, cœurs, coeur, coeurs, corazones, cuori, copas, cupă, cupa, "
    "hjärter, kőr, kör",
    "diamonds": "ruiten, karo, carreau, carreaux, diamantes, quadri, ouros, caro, ruter, káró",
    "clubs": "klaveren, kreuz, trèfle, trèfles, trefle, tréboles, treboles, fiori, paus, treflă, "
    "trefla, klöver, treff",
    NO_TRUMP: "sans, geen, ohne, sans atout, sin triunfo, senza, sem trunfo, fără atu, sang, nincs",
}
_TRUMPS = {name: trump for trump, names in _NAMES.items() for name in names.split(", ")}
# Some tables note the card that was turned: 7H, K♠, ace of clubs.
_RANK = re.compile(r"^(10|[2-9]|ace|king|queen|jack|[akqj]) ?(of )?", re.IGNORECASE)


def trump_of(hand: DraftHand) -> str | None:
    cell = hand.shared.get(Meaning.TRUMP)
    return _trump_in(cell.text[:80]) if cell else None


def unknown_trump(hand: DraftHand) -> Cell | None:
    cell = hand.shared.get(Meaning.TRUMP)
    return cell if cell and not cell.is_blank and not trump_of(hand) else None


@lru_cache(maxsize=256)
def _trump_in(text: str) -> str | None:
    if named := _TRUMPS.get(text.casefold()):
        return named
    suit = _RANK.sub("", text).translate(str.maketrans("♤♡♢♧", "♠♥♦♣", "/."))
    match typed_trumps(suit):
        case (trump, *same) if trump in TRUMPS and set(same) <= {trump}:
            return trump
    return None
