"""Enters an old sheet's hands as a game, with whoever came late, sat out or left."""

import re
from collections.abc import Sequence
from dataclasses import replace

from scorekeeper.files.gamefile.hands import write_numbers
from scorekeeper.files.sheets.cells import Cell, ImportProblem, Mend, number_in
from scorekeeper.files.sheets.layout.headings import Meaning
from scorekeeper.files.sheets.numbers import Played
from scorekeeper.game import entries as e
from scorekeeper.game.checks.facts import check
from scorekeeper.game.game import start
from scorekeeper.game.record import Record
from scorekeeper.language.formats import listed, quoted
from scorekeeper.language.messages import _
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
                absent = [player for player, name in enumerate(order) if name not in here]
                _enter_absences(record, absent, order, last_hands)
                _enter_hand(record, hand, order)
    except ImportProblem:
        raise
    except Refusal as refusal:
        raise ImportProblem(hand.draft.line.locate(refusal)) from None
    return record


def _at_table(names: Sequence[str], hands: Sequence[Played]) -> list[list[str]]:
    """Who plays each hand. In one that isn't finished, a blank only means not yet."""
    tables: list[list[str]] = []
    for hand in hands:
        before = tables[-1] if tables else names
        expected = () if hand.is_whole else before
        tables.append([name for name in names if name in hand.bids or name in expected])
    return tables


def _enter(record: Record, fact: e.Fact) -> None:
    check(record, fact)
    record.write(fact)


def _join(record: Record, hand: Played, names: Sequence[str], order: list[str], name: str) -> None:
    number, seat = record.open_hand.number, names.index(name)
    here = [order[player] for player in record.seating.at_table(number)]
    neighbour = next(n for n in reversed([*names[seat:], *names[:seat]]) if n in here)
    cell = hand.draft.said[name].scores.get(Meaning.TOTAL)
    total, starts_on = number_in(cell.text) if cell else None, 0
    if total is not None and name in hand.tricks:
        scoring = record.rules.full_scoring
        starts_on = total - scoring.points(hand.bids[name], hand.tricks[name], hand.cards)
    _enter(record, e.Join(number, tidy_name(name), order.index(neighbour), starts_on))
    order.append(name)


def _enter_absences(
    record: Record, absent: list[int], order: list[str], last: dict[str, int]
) -> None:
    """Whoever plays no later hand leaves. The others sit out."""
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
    if (trump := _trump(played.draft.shared.get(Meaning.TRUMP))) and trump != hand.trump:
        kind = e.Trump if hand.trump_is_turned else e.CorrectTrump
        _enter(record, kind(hand.number, trump))
    bids = {order.index(name): bid for name, bid in played.bids.items()}
    write_numbers(record, bids, {order.index(name): n for name, n in played.tricks.items()})


def _dealer(hand: Played, order: list[str]) -> int | None:
    """The player whom the Dealer cell names, in full or by a start that fits only one name."""
    cell = hand.draft.shared.get(Meaning.DEALER)
    if not cell or (cell.is_blank and cell.text not in order):
        return None
    typed, names = likeness(" ".join(cell.text.split())), [likeness(tidy_name(n)) for n in order]
    fitting = [p for p, name in enumerate(names) if name == typed] or [
        p for p, name in enumerate(names) if name.startswith(typed.rstrip("."))
    ]
    if len(fitting) != 1:
        message = _(
            "The dealer {typed} isn't {names}.", typed=quoted(cell.text), names=listed(order, "or")
        )
        raise ImportProblem(cell.locate(message), [Mend(cell, _("The dealer"))])
    return fitting[0]


def has_suit(hand: Played) -> bool:
    return _trump(hand.draft.shared.get(Meaning.TRUMP)) in SUITS


def _trump(cell: Cell | None) -> str | None:
    if not cell or cell.is_blank:
        return None
    suit = _RANK.sub("", cell.text).translate(str.maketrans("♤♡♢♧", "♠♥♦♣", "/."))
    match typed_trumps(suit):
        case (trump, *same) if trump in TRUMPS and set(same) <= {trump}:
            return trump
    message = _(
        "The trump {typed} isn't {trumps}.", typed=quoted(cell.text), trumps=listed(TRUMPS, "or")
    )
    raise ImportProblem(cell.locate(message), [Mend(cell, _("The trump"))])
