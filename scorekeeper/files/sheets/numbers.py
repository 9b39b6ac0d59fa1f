"""A draft's bids and tricks as numbers, or the cell that can't be right and what it might be."""

from dataclasses import dataclass

from scorekeeper.files.sheets.cells import Cell, Fault, Faults, Mend, number_in
from scorekeeper.files.sheets.layout.draft import Draft, DraftHand, Said, counted_in
from scorekeeper.files.sheets.layout.headings import PAIR_AS_DATE, Role
from scorekeeper.game.checks.facts import check_bid, check_tricks_add_up
from scorekeeper.game.hand import Hand
from scorekeeper.language.formats import count, listed, quoted
from scorekeeper.rules.deck import LARGEST_DECK, check_deal
from scorekeeper.rules.refusal import Refusal

MOST_FAULTS = 10


@dataclass(frozen=True, slots=True)
class Played:
    """Bids and tricks are by name. The last hands of a game may have few or none."""

    draft: DraftHand
    cards: int
    bids: dict[str, int]
    tricks: dict[str, int]

    @property
    def is_whole(self) -> bool:
        return sum(self.tricks.values()) == self.cards and len(self.tricks) == len(self.bids)


def played_hands(draft: Draft) -> list[Played]:
    begun = [n for n, hand in enumerate(draft.hands, 1) if not _is_blank(hand)]
    hands, faults = [], list[Fault]()
    for number, hand in enumerate(draft.hands, start=1):
        try:
            if number <= max(begun, default=0):
                hands.append(_played(hand, number, is_last=number == begun[-1]))
            elif cards := _cards(hand):
                hands.append(Played(hand, cards, {}, {}))
        except Fault as fault:
            faults.append(fault)
    if faults:
        raise Faults(faults[:MOST_FAULTS])
    return hands


def _is_blank(hand: DraftHand) -> bool:
    return all(said.is_blank for said in hand.said.values())


def _cards(hand: DraftHand) -> int | None:
    if not (cell := hand.shared.get(Role.CARDS)):
        return None
    try:
        if (cards := counted_in(cell.text)) is None:
            raise Refusal(f"{quoted(cell.text)} isn't a number of cards.")
        check_deal(cards, LARGEST_DECK, 1)
    except Refusal as refusal:
        raise Fault(f"{cell.where}: {refusal}", [Mend(cell, "The cards")]) from None
    return cards


def _played(hand: DraftHand, number: int, is_last: bool) -> Played:
    said = {name: one for name, one in hand.said.items() if not one.is_blank}
    if not said:
        raise Fault(f"{hand.line.where}: Hand {number} is empty, but later hands were played.")
    bids = _numbers({name: one.bid for name, one in said.items()}, "bid")
    tricks = _numbers({name: one.tricks for name, one in said.items()}, "tricks")
    for name in (name for name in said if name not in bids):
        cell = said[name].bid
        message = f"{cell.where}: {name} has tricks in hand {number}, but no bid."
        raise Fault(message, [Mend(cell, f"{name}'s bid")])
    cards = _cards(hand) or _cards_by_tricks(hand, number, bids, tricks)
    played, dealt = Played(hand, cards, bids, tricks), Hand(number, cards, 0)
    for name, bid in bids.items():
        try:
            check_bid(dealt, name, bid)
        except Refusal as refusal:
            cell = said[name].bid
            raise Fault(f"{cell.where}: {refusal}", [Mend(cell, f"{name}'s bid")]) from None
    is_under_way = is_last and len(tricks) < len(bids) and sum(tricks.values()) <= cards
    if min(tricks.values(), default=0) < 0 or not (played.is_whole or is_under_way):
        raise _wrong_tricks(played, dealt, said)
    return played


def _numbers(cells: dict[str, Cell], what: str) -> dict[str, int]:
    numbers = {}
    for name, cell in cells.items():
        if (number := number_in(cell.text)) is not None:
            numbers[name] = number
        elif not cell.is_blank:
            why = (
                "is a date. A spreadsheet does that to a cell such as 2/3, unless its column is "
                "formatted as text"
                if PAIR_AS_DATE.fullmatch(cell.text)
                else "isn't a whole number"
            )
            message = f"{cell.where}: For {name}'s {what}, {quoted(cell.text)} {why}."
            raise Fault(message, [Mend(cell, f"{name}'s {what}")])
    return numbers


def _cards_by_tricks(
    hand: DraftHand, number: int, bids: dict[str, int], tricks: dict[str, int]
) -> int:
    try:
        if len(tricks) < len(bids):
            waiting = listed(name for name in bids if name not in tricks)
            raise Refusal(f"There are no tricks for {waiting}.")
        check_deal(sum(tricks.values()), LARGEST_DECK, 1)
    except Refusal as refusal:
        raise Fault(
            f"{hand.line.where}: Hand {number} doesn't give its cards, and its tricks can't "
            f"show them. {refusal}",
            [Mend(hand.said[name].tricks, f"{name}'s tricks") for name in bids],
        ) from None
    return sum(tricks.values())


def _wrong_tricks(played: Played, dealt: Hand, said: dict[str, Said]) -> Fault:
    """Blame one cell if only one can be to blame, and offer what the others leave."""
    cards, tricks = played.cards, played.tricks
    suspects = [name for name in said if not 0 <= tricks.get(name, -1) <= cards]
    left = cards - sum(taken for name, taken in tricks.items() if name not in suspects)

    def mend(name: str, taken: int) -> Mend:
        one = said[name]
        bid = f"{played.bids[name]}/" if one.tricks.column == one.bid.column else ""
        return Mend(one.tricks, f"{name}'s tricks", f"{bid}{taken}")

    if len(suspects) == 1 and left >= 0:
        [name], hand = suspects, f"hand {dealt.number}, with {count(cards, 'card')}"
        cell = said[name].tricks
        fault = f"can't have taken {tricks[name]}" if name in tricks else "has no tricks"
        return Fault(
            f"{cell.where}: {name} {fault} in {hand}. The others took {cards - left}, so it "
            f"should probably be {left}.",
            [mend(name, left)],
        )
    try:
        check_tricks_add_up(dealt, list(tricks.values()))
        why = f"The tricks of {listed(suspects)} are missing or impossible."
    except Refusal as refusal:
        why = str(refusal)
    rows = sorted({one.tricks.line.number for one in said.values()})
    where = played.draft.line.where + "".join(f", {row}" for row in rows[1:])
    if suspects and not left:
        return Fault(
            f"{where}, hand {dealt.number}: {why} None are left, so each should probably be 0.",
            [mend(name, 0) for name in suspects],
        )
    mends = [Mend(one.tricks, f"{name}'s tricks") for name, one in said.items()]
    if cell_of_cards := played.draft.shared.get(Role.CARDS):
        mends += [Mend(cell_of_cards, "The cards")] if len(rows) == 1 else []
    return Fault(f"{where}, hand {dealt.number}: {why}", mends)
