"""Reads a draft's bids and tricks as numbers, and names the cells that can't be right."""

from collections.abc import Callable
from dataclasses import dataclass

from scorekeeper.files.export.sheet_rows import MISSED
from scorekeeper.files.sheets.cells import (
    Cell,
    ImportProblem,
    ImportProblems,
    Mend,
    located,
    number_in,
)
from scorekeeper.files.sheets.layout.draft import Draft, DraftHand, Said, counted_in
from scorekeeper.files.sheets.layout.headings import PAIR_AS_DATE, Meaning
from scorekeeper.game.checks.facts import check_bid, check_tricks_add_up
from scorekeeper.game.hand import Hand
from scorekeeper.language.formats import listed, quoted
from scorekeeper.language.messages import _, ngettext
from scorekeeper.rules.deck import LARGEST_DECK, check_deal
from scorekeeper.rules.refusal import Refusal

MOST_PROBLEMS = 10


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
    hands, problems = [], list[ImportProblem]()
    for number, hand in enumerate(draft.hands, start=1):
        try:
            if number <= max(begun, default=0):
                hands.append(_played(hand, number, is_last=number == begun[-1]))
            elif cards := _cards(hand):
                hands.append(Played(hand, cards, {}, {}))
        except ImportProblem as problem:
            problems.append(problem)
    if problems:
        raise ImportProblems(problems[:MOST_PROBLEMS])
    return hands


def _is_blank(hand: DraftHand) -> bool:
    return all(said.is_blank for said in hand.said.values())


def _cards(hand: DraftHand) -> int | None:
    if not (cell := hand.shared.get(Meaning.CARDS)):
        return None
    try:
        if (cards := counted_in(cell.text)) is None:
            raise Refusal(_("{typed} isn't a number of cards.", typed=quoted(cell.text)))
        check_deal(cards, LARGEST_DECK, 1)
    except Refusal as refusal:
        raise ImportProblem(cell.locate(refusal), [Mend(cell, _("The cards"))]) from None
    return cards


def _played(hand: DraftHand, number: int, is_last: bool) -> Played:
    said = {name: one for name, one in hand.said.items() if not one.is_blank}
    if not said:
        message = _("Hand {hand} is empty, but later hands were played.", hand=number)
        raise ImportProblem(hand.line.locate(message))
    bids = _numbers({name: one.bid for name, one in said.items()}, _mend_bid)
    tricks = _numbers({name: one.tricks for name, one in said.items()}, _mend_tricks)
    for name, one in said.items():
        if name not in bids:
            message = _("{name} has tricks in hand {hand}, but no bid.", name=name, hand=number)
            raise ImportProblem(one.bid.locate(message), [_mend_bid(one.bid, name)])
    cards = _cards(hand) or _cards_by_tricks(hand, number, bids, tricks)
    played, dealt = Played(hand, cards, bids, tricks), Hand(number, cards, 0)
    for name, bid in bids.items():
        try:
            check_bid(dealt, name, bid)
        except Refusal as refusal:
            cell = said[name].bid
            raise ImportProblem(cell.locate(refusal), [_mend_bid(cell, name)]) from None
    is_under_way = is_last and len(tricks) < len(bids) and sum(tricks.values()) <= cards
    if min(tricks.values(), default=0) < 0 or not (played.is_whole or is_under_way):
        raise _wrong_tricks(played, dealt, said)
    return played


def _mend_bid(cell: Cell, name: str) -> Mend:
    return Mend(cell, _("{name}'s bid", name=name))


def _mend_tricks(cell: Cell, name: str, offer: str | None = None) -> Mend:
    return Mend(cell, _("{name}'s tricks", name=name), offer)


def _numbers(cells: dict[str, Cell], mend: Callable[[Cell, str], Mend]) -> dict[str, int]:
    numbers = {}
    for name, cell in cells.items():
        if (number := number_in(cell.text)) is not None:
            numbers[name] = number
        elif not cell.is_blank:
            raise ImportProblem(cell.locate(_why_no_number(name, cell.text)), [mend(cell, name)])
    return numbers


def _why_no_number(name: str, text: str) -> str:
    if text.lower() == MISSED:
        return _(
            "For {name}, only the miss was noted, and a sheet that is read from its cells needs "
            "every count. Give the tricks, or import the sheet as it was downloaded.",
            name=name,
        )
    if PAIR_AS_DATE.fullmatch(text):
        return _(
            "For {name}, {typed} is a date. A spreadsheet does that to a cell such as 2/3, "
            "unless its column is formatted as text.",
            name=name,
            typed=quoted(text),
        )
    return _("For {name}, {typed} isn't a whole number.", name=name, typed=quoted(text))


def _cards_by_tricks(
    hand: DraftHand, number: int, bids: dict[str, int], tricks: dict[str, int]
) -> int:
    try:
        if len(tricks) < len(bids):
            waiting = listed(name for name in bids if name not in tricks)
            raise Refusal(_("There are no tricks for {names}.", names=waiting))
        check_deal(sum(tricks.values()), LARGEST_DECK, 1)
    except Refusal as refusal:
        message = _(
            "Hand {hand} doesn't give its cards, and its tricks can't show them.", hand=number
        )
        mends = [_mend_tricks(hand.said[name].tricks, name) for name in bids]
        raise ImportProblem(hand.line.locate(f"{message} {refusal}"), mends) from None
    return sum(tricks.values())


def _wrong_tricks(played: Played, dealt: Hand, said: dict[str, Said]) -> ImportProblem:
    """Blame one cell if only one can be to blame, and offer what the others leave."""
    cards, tricks = played.cards, played.tricks
    suspects = [name for name in said if not 0 <= tricks.get(name, -1) <= cards]
    left = cards - sum(taken for name, taken in tricks.items() if name not in suspects)

    def mend(name: str, taken: int) -> Mend:
        one = said[name]
        bid = f"{played.bids[name]}/" if one.tricks.column == one.bid.column else ""
        return _mend_tricks(one.tricks, name, f"{bid}{taken}")

    if len(suspects) == 1 and left >= 0:
        [name] = suspects
        why = _why_impossible(dealt, name, tricks.get(name), left)
        return ImportProblem(said[name].tricks.locate(why), [mend(name, left)])
    try:
        check_tricks_add_up(dealt, list(tricks.values()))
        why = _("The tricks of {names} are missing or impossible.", names=listed(suspects))
    except Refusal as refusal:
        why = str(refusal)
    rows = sorted({one.tricks.line.number for one in said.values()})
    all_rows = ", ".join([played.draft.line.where, *map(str, rows[1:])])
    where = _("{rows}, hand {hand}", rows=all_rows, hand=dealt.number)
    if suspects and not left:
        advice = _("None are left, so each should probably be 0.")
        return ImportProblem(
            located(where, f"{why} {advice}"), [mend(name, 0) for name in suspects]
        )
    mends = [_mend_tricks(one.tricks, name) for name, one in said.items()]
    if len(rows) == 1 and Meaning.CARDS in played.draft.shared:
        mends.append(Mend(played.draft.shared[Meaning.CARDS], _("The cards")))
    return ImportProblem(located(where, why), mends)


def _why_impossible(hand: Hand, name: str, taken: int | None, left: int) -> str:
    if taken is None:
        why = ngettext(
            "{name} has no tricks in hand {hand}, with {n} card.",
            "{name} has no tricks in hand {hand}, with {n} cards.",
            hand.cards,
            name=name,
            hand=hand.number,
        )
    else:
        why = ngettext(
            "{name} can't have taken {taken} in hand {hand}, with {n} card.",
            "{name} can't have taken {taken} in hand {hand}, with {n} cards.",
            hand.cards,
            name=name,
            taken=taken,
            hand=hand.number,
        )
    advice = _(
        "The others took {taken}, so it should probably be {left}.",
        taken=hand.cards - left,
        left=left,
    )
    return f"{why} {advice}"
