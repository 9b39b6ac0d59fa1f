"""Games and old sheets for the tests of files."""

import csv
import io
import random
from datetime import UTC, date, datetime, timedelta
from itertools import zip_longest
from xml.sax.saxutils import escape
from zipfile import ZIP_DEFLATED, ZipFile

from openpyxl import Workbook

from scorekeeper.files.gamefile.hands import write_numbers
from scorekeeper.files.importing import read_file
from scorekeeper.files.sheets.reader import Answers
from scorekeeper.game.archived_game import ArchivedGame
from scorekeeper.game.details import Details
from scorekeeper.game.game import start
from scorekeeper.game.record import Record
from scorekeeper.rules.house import Agreement
from tests.playing import NAMES

THREE = NAMES[:3]
# Cards, then each player's bid, tricks and points by the standard scoring.
HANDS = [
    (3, [(1, 1, 11), (2, 1, 1), (1, 1, 11)]),
    (2, [(0, 0, 10), (1, 2, 2), (0, 0, 10)]),
    (1, [(1, 0, 0), (0, 0, 10), (1, 1, 11)]),
    (2, [(2, 2, 12), (1, 0, 0), (0, 0, 10)]),
]
TOTALS = (33, 13, 42)


def played(names=NAMES[:4], seed=1, **rules):
    """A whole game, with cards that fall at random."""
    chance, record = random.Random(seed), Record(start(names, Agreement(**rules)))
    for _ in record.rules.schedule:
        hand = record.open_hand
        takers = chance.choices(hand.seats, k=hand.cards)
        tricks = {player: takers.count(player) for player in hand.seats}
        bids = {
            p: min(hand.cards, abs(n + chance.choice([0, 0, 1, -1]))) for p, n in tricks.items()
        }
        if sum(bids.values()) == hand.cards:
            bids[hand.dealer] = abs(bids[hand.dealer] - 1)
        write_numbers(record, bids, tricks)
    return record.game.after(*record.facts)


def wide(words=("{} bid", "{} took", "{} score")):
    header = ["Hand", "Cards", *(word.format(name) for name in THREE for word in words)]
    rows = (
        [number, cards, *(n for one in said for n in one[: len(words)])]
        for number, (cards, said) in enumerate(HANDS, start=1)
    )
    return [header, *rows]


def long():
    rows = (
        [name, number, cards, *one]
        for number, (cards, said) in enumerate(HANDS, start=1)
        for name, one in zip(THREE, said, strict=True)
    )
    return [["Player", "Round", "Cards", "Bid", "Won", "Score"], *rows]


def pairs():
    rows = ([cards, *(f"{bid}/{took}" for bid, took, _ in said)] for cards, said in HANDS)
    return [["Cards", *THREE], *rows, ["Total", *TOTALS]]


def as_csv(rows, separator=",", encoding="utf-8"):
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows(rows)
    return text.getvalue().encode(encoding)


def as_xlsx(*tabs, titles=()):
    book, file = Workbook(write_only=True), io.BytesIO()
    for rows, title in zip_longest(tabs, titles):
        page = book.create_sheet(title)
        for row in rows:
            page.append(row)
    book.save(file)
    return file.getvalue()


def as_ods(rows, title="Sheet1", below=""):
    """As LibreOffice writes it, with the empty rest of the tab as one repeated row."""

    def cell(value):
        if isinstance(value, date):
            return f'<table:table-cell office:value-type="date" office:date-value="{value}"/>'
        if isinstance(value, int):
            return f'<table:table-cell office:value-type="float" office:value="{value}"/>'
        text = f"<text:p>{escape(value or '')}</text:p>"
        return f'<table:table-cell office:value-type="string">{text}</table:table-cell>'

    lines = "".join(f"<table:table-row>{''.join(map(cell, row))}</table:table-row>" for row in rows)
    rest = ods_rows(1_000_000, '<table:table-cell table:number-columns-repeated="16384"/>')
    spaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "table", "text")
    )
    file = io.BytesIO()
    with ZipFile(file, "w", ZIP_DEFLATED) as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        archive.writestr(
            "content.xml",
            f"<office:document-content {spaces}><office:body><office:spreadsheet>"
            f'<table:table table:name="{title}">{lines}{below}{rest}</table:table>'
            "</office:spreadsheet></office:body></office:document-content>",
        )
    return file.getvalue()


def ods_rows(count, cells):
    return f'<table:table-row table:number-rows-repeated="{count}">{cells}</table:table-row>'


def read_one(content, **answers):
    [reading] = read_file(content, Answers(**answers)).readings
    return reading


def with_part(workbook, name, content):
    file = io.BytesIO()
    with ZipFile(io.BytesIO(workbook)) as old, ZipFile(file, "w", ZIP_DEFLATED) as new:
        for part in old.namelist():
            new.writestr(part, content if part == name else old.read(part))
    return file.getvalue()


def kept(game, number=0):
    """A game as a scorebook holds it, with an entry every few seconds."""
    began = datetime(2020, 1, 1, 19, 0, 0, 1234, UTC) + timedelta(days=number)
    chance = random.Random(number)
    times = [began + timedelta(seconds=9 * (n + chance.random())) for n in range(game.sequence)]
    return ArchivedGame(game, Details(began.date(), "Gran's", "Snow"), began, times)
