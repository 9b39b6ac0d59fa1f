"""Finds the cells in which an old sheet added up wrongly."""

from collections.abc import Iterator, Sequence

from scorekeeper.files.sheets.cells import Cell, number_in
from scorekeeper.files.sheets.layout.headings import SCORES, Meaning
from scorekeeper.files.sheets.numbers import Played
from scorekeeper.game.sheet import Sheet
from scorekeeper.language.formats import figure, quoted
from scorekeeper.language.messages import _
from scorekeeper.rules.players import tidy_name

Slip = tuple[Cell, str]


def slips(sheet: Sheet, hands: Sequence[Played], totals: dict[str, Cell]) -> list[str]:
    """A slip is named once, where it was made, and not in each total that carries it on."""
    names = {name for hand in hands for name in hand.bids}
    players = {name: sheet.names.index(tidy_name(name)) for name in names}
    found: list[Slip] = []
    for meaning in SCORES:
        if any(meaning in said.scores for hand in hands for said in hand.draft.said.values()):
            as_points = list(_in_points(sheet, hands, players, meaning))
            as_totals = list(_in_totals(sheet, hands, players, meaning))
            # Whatever its heading says, a column holds what leaves the fewest slips.
            usual, other = as_points, as_totals
            if meaning == Meaning.TOTAL:
                usual, other = as_totals, as_points
            found += other if len(other) < len(usual) else usual
    for name, cell in totals.items():
        if name in players and number_in(cell.text) != (total := sheet.totals[players[name]]):
            message = _(
                "{name}'s total is written as {written}, but should be {right}.",
                name=name,
                written=_written(cell),
                right=figure(total),
            )
            found.append((cell, message))
    found.sort(key=lambda slip: (slip[0].line.number, slip[0].column))
    return [cell.locate(text) for cell, text in found]


def _in_points(
    sheet: Sheet, hands: Sequence[Played], players: dict[str, int], meaning: Meaning
) -> Iterator[Slip]:
    for hand, row in zip(hands, sheet.scored, strict=False):
        for name in hand.bids:
            cell, points = hand.draft.said[name].scores.get(meaning), row.points[players[name]]
            if cell and not cell.is_blank and number_in(cell.text) != points:
                yield (
                    cell,
                    _(
                        "{name}'s score in hand {hand} is written as {written}, "
                        "but should be {right}.",
                        name=name,
                        hand=row.hand.number,
                        written=_written(cell),
                        right=figure(points),
                    ),
                )


def _in_totals(
    sheet: Sheet, hands: Sequence[Played], players: dict[str, int], meaning: Meaning
) -> Iterator[Slip]:
    drift = dict.fromkeys(players, 0)
    for hand, row in zip(hands, sheet.scored, strict=False):
        for name in hand.bids:
            cell, total = hand.draft.said[name].scores.get(meaning), row.totals[players[name]]
            if not cell or cell.is_blank:
                continue
            written = number_in(cell.text)
            if written not in (total, total + drift[name]):
                message = _(
                    "{name}'s total after hand {hand} is written as {written}, "
                    "but should be {right}.",
                    name=name,
                    hand=row.hand.number,
                    written=_written(cell),
                    right=figure(total),
                )
                yield cell, message
            drift[name] = drift[name] if written is None else written - total


def _written(cell: Cell) -> str:
    number = number_in(cell.text)
    return quoted(cell.text) if number is None else figure(number)
