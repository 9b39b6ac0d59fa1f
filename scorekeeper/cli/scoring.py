"""`scorekeeper score`: a file's sheet in the terminal."""

import sys
from pathlib import Path

import click
from rich import box
from rich.console import Console
from rich.table import Table

from scorekeeper.files.gamefile import game_file_text
from scorekeeper.files.reading import read_game_file
from scorekeeper.files.text import LARGEST_FILE
from scorekeeper.game import commentary, telling
from scorekeeper.game.scoreboard import Row
from scorekeeper.game.sheet import Sheet
from scorekeeper.rules.refusal import Refusal
from scorekeeper.rules.trump import trump_name

# Wide enough for any sheet: a figure cut short to fit the window would be a wrong figure.
WIDTH = 1000


def score_file(path: Path, preset: str | None, as_json: bool) -> None:
    try:
        with click.open_file(path, "rb") as file:
            content = file.read(LARGEST_FILE + 1)
    except OSError as error:
        raise Refusal(f"Can't read {click.format_filename(path)}: {error.strerror}.") from None
    reading = read_game_file(content, preset)
    for warning in reading.warnings:
        click.echo(f"Warning: {warning}", err=True)
    if as_json:
        click.echo(game_file_text(reading.sheet, reading.occasion).encode(), nl=False)
    else:
        _print(reading.sheet)


def _print(sheet: Sheet) -> None:
    table = Table(box=box.SIMPLE_HEAD, show_footer=True, show_edge=False, padding=0)
    table.add_column("Hand", "Total", justify="right")
    table.add_column("Cards", justify="right")
    table.add_column("Trump")
    for player in sheet.seats:
        table.add_column(
            sheet.names[player], str(sheet.totals[player]), justify="right", min_width=9
        )
    for row in sheet.rows:
        hand = row.hand
        cells = [_cell(row, player) for player in sheet.seats]
        table.add_row(str(hand.number), str(hand.cards), trump_name(hand.trump or ""), *cells)
    # Names are text: no markup, no emoji codes.
    console = Console(width=WIDTH, markup=False, emoji=False, highlight=False)
    with console.capture() as capture:
        console.print(table)
        console.print("\nEach cell is bid/took, then the total. A star marks the dealer.")
        for note in sheet.notes:
            console.print(f"{telling.noted(sheet.names, note)}.")
        console.print(f"{commentary.progress(sheet)}. {commentary.headline(sheet)}.")
    click.echo(capture.get().encode(sys.stdout.encoding, "backslashreplace"), nl=False)


def _cell(row: Row, player: int) -> str:
    hand = row.hand
    said = f"{hand.bids[player]}/{hand.tricks.get(player, '?')}" if player in hand.bids else ""
    total = row.totals.get(player, "")
    return f"{'*' if player == hand.dealer else ''}{said} {total:>4}"
