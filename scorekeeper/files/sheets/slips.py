"""The cells in which an old sheet added wrongly."""

from collections.abc import Iterator, Sequence

from scorekeeper.files.sheets.cells import Cell, number_in
from scorekeeper.files.sheets.layout.headings import SCORES, Role
from scorekeeper.files.sheets.numbers import Played
from scorekeeper.game.sheet import Sheet
from scorekeeper.language.formats import figure, quoted
from scorekeeper.rules.players import tidy_name

Slip = tuple[Cell, str]


def slips(sheet: Sheet, hands: Sequence[Played], totals: dict[str, Cell]) -> list[str]:
    """A slip is named once, where it was made, and not in each total that carries it on."""
    names = {name for hand in hands for name in hand.bids}
    players = {name: sheet.names.index(tidy_name(name)) for name in names}
    found: list[Slip] = []
    for role in SCORES:
        if any(role in said.scores for hand in hands for said in hand.draft.said.values()):
            as_points = list(_in_points(sheet, hands, players, role))
            as_totals = list(_in_totals(sheet, hands, players, role))
            ways = (as_totals, as_points) if role == Role.TOTAL else (as_points, as_totals)
            found += ways[len(ways[1]) < len(ways[0])]
    for name, cell in totals.items():
        if name in players and number_in(cell.text) != (total := sheet.totals[players[name]]):
            found.append((cell, _instead(f"{name}'s total", cell, total)))
    found.sort(key=lambda slip: (slip[0].line.number, slip[0].column))
    return [f"{cell.where}: {text}" for cell, text in found]


def _in_points(
    sheet: Sheet, hands: Sequence[Played], players: dict[str, int], role: Role
) -> Iterator[Slip]:
    for hand, row in zip(hands, sheet.scored, strict=False):
        for name in hand.bids:
            cell, points = hand.draft.said[name].scores.get(role), row.points[players[name]]
            if cell and not cell.is_blank and number_in(cell.text) != points:
                yield cell, _instead(f"{name}'s score in hand {row.hand.number}", cell, points)


def _in_totals(
    sheet: Sheet, hands: Sequence[Played], players: dict[str, int], role: Role
) -> Iterator[Slip]:
    drift = dict.fromkeys(players, 0)
    for hand, row in zip(hands, sheet.scored, strict=False):
        for name in hand.bids:
            cell, total = hand.draft.said[name].scores.get(role), row.totals[players[name]]
            if not cell or cell.is_blank:
                continue
            written = number_in(cell.text)
            if written not in (total, total + drift[name]):
                what = f"{name}'s total after hand {row.hand.number}"
                yield cell, _instead(what, cell, total)
            drift[name] = drift[name] if written is None else written - total


def _instead(what: str, cell: Cell, right: int) -> str:
    number = number_in(cell.text)
    written = quoted(cell.text) if number is None else figure(number)
    return f"{what} is written as {written}, but should be {figure(right)}."
