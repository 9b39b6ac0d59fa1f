"""An old sheet's hands entered as a game, with whoever came late, sat out or left."""

import re
from collections.abc import Sequence
from dataclasses import replace

from scorekeeper.files.gamefile.reading import write_numbers
from scorekeeper.files.sheets.cells import Cell, Fault, Mend, number_in
from scorekeeper.files.sheets.layout.headings import Role
from scorekeeper.files.sheets.numbers import Played
from scorekeeper.game import entries as e
from scorekeeper.game.checks.facts import check
from scorekeeper.game.game import start
from scorekeeper.game.record import Record
from scorekeeper.language.formats import listed, quoted
from scorekeeper.rules.house import Agreement
from scorekeeper.rules.players import likeness, tidy_name
from scorekeeper.rules.refusal import Refusal
from scorekeeper.rules.trump import SUITS, TRUMPS, typed_trumps

# Some tables note the card that was turned: 7H, K♠, ace of clubs.
_RANK = re.compile(r"^(10|[2-9]|ace|king|queen|jack|[akqj]) ?(of )?", re.IGNORECASE)


def build(names: Sequence[str], hands: Sequence[Played], agreement: Agreement) -> Record:
    at_table = _at_table(names, hands)
    last_hands = {name: number for number, here in enumerate(at_table, 1) for name in here}
    hand = hands[0]
    try:
        order = list(at_table[0])
        game = start(order, agreement, _dealer(hand, order))
        record = Record(replace(game, agreement=None))
        for number, (hand, here) in enumerate(zip(hands, at_table, strict=True), start=1):
            if record.open_hand.number == number:
                for name in (name for name in here if name not in order):
                    _join(record, hand, names, order, name)
                _excuse(
                    record, [p for p, n in enumerate(order) if n not in here], order, last_hands
                )
                _enter_hand(record, hand, order)
    except Fault:
        raise
    except Refusal as refusal:
        raise Fault(f"{hand.draft.line.where}: {refusal}") from None
    return record


def _at_table(names: Sequence[str], hands: Sequence[Played]) -> list[list[str]]:
    """Who plays each hand. In one that isn't finished, a blank only means not yet."""
    tables: list[list[str]] = []
    for hand in hands:
        before = () if hand.is_whole else tables[-1] if tables else names
        tables.append([name for name in names if name in hand.bids or name in before])
    return tables


def _enter(record: Record, fact: e.Fact) -> None:
    check(record, fact)
    record.write(fact)


def _join(record: Record, hand: Played, names: Sequence[str], order: list[str], name: str) -> None:
    number, seat = record.open_hand.number, names.index(name)
    here = [order[player] for player in record.seating.at_table(number)]
    neighbour = next(n for n in reversed([*names[seat:], *names[:seat]]) if n in here)
    cell = hand.draft.said[name].scores.get(Role.TOTAL)
    total, starts_on = number_in(cell.text) if cell else None, 0
    if total is not None and name in hand.tricks:
        scoring = record.rules.full_scoring
        starts_on = total - scoring.points(hand.bids[name], hand.tricks[name], hand.cards)
    _enter(record, e.Join(number, tidy_name(name), order.index(neighbour), starts_on))
    order.append(name)


def _excuse(record: Record, absent: list[int], order: list[str], last: dict[str, int]) -> None:
    number = record.open_hand.number
    for player in (player for player in absent if player in record.open_hand.seats):
        going = e.Leave if last[order[player]] < number else e.SitOut
        _enter(record, going(number, player))


def _enter_hand(record: Record, played: Played, order: list[str]) -> None:
    hand, dealer = record.open_hand, _dealer(played, order)
    if dealer not in (None, hand.dealer) and played.bids:
        _enter(record, e.SetDealer(hand.number, dealer or 0))
    if hand.cards != played.cards:
        _enter(record, e.SetCards(hand.number, played.cards))
    if (trump := _trump(played.draft.shared.get(Role.TRUMP))) and trump != hand.trump:
        _enter(record, (e.Trump if hand.trump_is_turned else e.CorrectTrump)(hand.number, trump))
    bids = {order.index(name): bid for name, bid in played.bids.items()}
    write_numbers(record, bids, {order.index(name): n for name, n in played.tricks.items()})


def _dealer(hand: Played, order: list[str]) -> int | None:
    """By name, or by the start of one name only."""
    cell = hand.draft.shared.get(Role.DEALER)
    if not cell or (cell.is_blank and cell.text not in order):
        return None
    typed, names = likeness(" ".join(cell.text.split())), [likeness(tidy_name(n)) for n in order]
    fitting = [p for p, name in enumerate(names) if name == typed] or [
        p for p, name in enumerate(names) if name.startswith(typed.rstrip("."))
    ]
    if len(fitting) != 1:
        message = f"{cell.where}: The dealer {quoted(cell.text)} isn't {listed(order, 'or')}."
        raise Fault(message, [Mend(cell, "The dealer")])
    return fitting[0]


def has_suit(hand: Played) -> bool:
    return _trump(hand.draft.shared.get(Role.TRUMP)) in SUITS


def _trump(cell: Cell | None) -> str | None:
    if not cell or cell.is_blank:
        return None
    suit = _RANK.sub("", cell.text).translate(str.maketrans("♤♡♢♧", "♠♥♦♣", "/."))
    match typed_trumps(suit):
        case (trump, *same) if trump in TRUMPS and set(same) <= {trump}:
            return trump
    message = f"{cell.where}: The trump {quoted(cell.text)} isn't {listed(TRUMPS, 'or')}."
    raise Fault(message, [Mend(cell, "The trump")])
