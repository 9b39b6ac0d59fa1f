"""The sheet as CSV: a row for each hand, and four columns for each player."""

import csv
import io

from scorekeeper.game.scoreboard import Row
from scorekeeper.game.sheet import Sheet

Cell = int | float | str | None

_PLAYER_COLUMNS = ("bid", "took", "points", "total")
_FORMULA_STARTS = ("=", "+", "-", "@", "'")


def sheet_csv(sheet: Sheet) -> bytes:
    columns = [f"{name} {column}" for name in sheet.names for column in _PLAYER_COLUMNS]
    header: list[Cell] = ["Hand", "Cards", "Dealer", "Trump", *columns]
    rows = [header, *(_cells(sheet, row) for row in sheet.rows if row.hand.is_begun)]
    return csv_bytes(rows)


def csv_bytes(rows: list[list[Cell]]) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows([_as_text(cell) for cell in row] for row in rows)
    # Without the byte order mark, Excel takes UTF-8 for the local code page.
    return text.getvalue().encode("utf-8-sig")


def _cells(sheet: Sheet, row: Row) -> list[Cell]:
    hand = row.hand
    cells: list[Cell] = [hand.number, hand.cards, sheet.names[hand.dealer], hand.trump]
    for player in range(len(sheet.names)):
        cells += [hand.bids.get(player), hand.tricks.get(player)]
        cells += [row.points.get(player), row.totals.get(player)]
    return cells


def _as_text(cell: Cell) -> Cell:
    """Keep a spreadsheet from running a name such as =1+1."""
    return f"'{cell}" if isinstance(cell, str) and cell.startswith(_FORMULA_STARTS) else cell
