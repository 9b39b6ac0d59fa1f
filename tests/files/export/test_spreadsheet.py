import csv
import io
from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st
from openpyxl import load_workbook

from scorekeeper.files.export.printable import Printable
from scorekeeper.files.export.sheet_csv import all_hands_csv, sheet_csv
from scorekeeper.files.export.workbook import sheet_xlsx
from scorekeeper.files.gamefile.writing import game_file_text
from scorekeeper.files.importing import read_file
from scorekeeper.game import entries as e
from scorekeeper.game.details import Details
from scorekeeper.game.game import start
from scorekeeper.game.sheet import replay
from scorekeeper.rules.house import Agreement
from scorekeeper.rules.refusal import Refusal
from scorekeeper.rules.scoring import SCORINGS
from tests.files.samples import as_csv, played, read_one
from tests.playing import bid, hand, new_game
from tests.strategies import games, names

EVENING = Details(date(2024, 12, 25), "=Gran's", "Snow")
WRITERS = [
    lambda printable: game_file_text(printable.sheet, printable.details).encode(),
    sheet_csv,
    sheet_xlsx,
]
ONE_HAND = hand(new_game(3, schedule=(3, 2), scoring=SCORINGS["fives"]), [1, 2, 1], [1, 1, 1])


def rows_of(content):
    return list(csv.reader(io.StringIO(content.decode("utf-8-sig"))))


def edited_workbook(game, tab, **cells):
    book, file = load_workbook(io.BytesIO(sheet_xlsx(Printable(replay(game))))), io.BytesIO()
    for place, value in cells.items():
        book[tab][place] = value
    book.save(file)
    return file.getvalue()


def assert_reads_back(printable):
    for write in WRITERS:
        found = read_file(write(printable))
        [reading] = found.readings
        assert (reading.sheet, reading.details, found.warnings) == (
            printable.sheet,
            printable.details,
            [],
        )


def test_the_csv_has_a_row_for_each_hand_with_names_as_text_and_losses_as_numbers():
    game = start(['Zoë, "Z"', "=1+1"], Agreement(scoring=SCORINGS["lose-bid"]))
    content = sheet_csv(Printable(replay(bid(hand(game, [1, 1], [1, 0]), 2))))
    assert content.startswith(b"\xef\xbb\xbf")
    header, first, second, gap, *_ = rows_of(content)
    assert header[:6] == ["Hand", "Cards", "Dealer", "Trump", 'Zoë, "Z" bid', 'Zoë, "Z" took']
    assert header[-1] == "'=1+1 total"
    assert first == ["1", "1", "'=1+1", "", "1", "1", "11", "11", "1", "0", "-1", "-1"]
    assert second == ["2", "2", 'Zoë, "Z"', "", "", "", "", "", "2", "", "", ""]
    assert not any(gap)


def test_the_workbook_has_numbers_frozen_headers_and_a_tab_for_pivot_tables():
    game = hand(start(["=1+1", "Ben"], Agreement(scoring=SCORINGS["lose-bid"])), [1, 1], [1, 0])
    book = load_workbook(io.BytesIO(sheet_xlsx(Printable(replay(game), EVENING))))
    sheet, hands = book["Sheet"], book["Hands"]
    assert (sheet["E2"].value, sheet["E2"].data_type) == ("=1+1", "s")
    assert [cell.value for cell in sheet[4]][4:] == [1, 1, 11, 11, 1, 0, -1, -1]
    assert (sheet.freeze_panes, sheet.page_setup.fitToHeight) == ("C4", 0)
    assert sheet.sheet_properties.pageSetUpPr.fitToPage
    assert [cell.value for cell in hands[3]][6:] == ["Ben", 2, 1, 0, 0, -1, None, -1]
    assert not any(cell.data_type == "f" for tab in book for row in tab for cell in row)


@given(games(mishaps=True) | games(), st.none() | names)
def test_json_csv_and_xlsx_of_any_game_read_back_to_the_same_sheet(game, place):
    details = Details(date(2024, 2, 1), " ".join(place.split())) if place else Details()
    written = game_file_text(replay(game), details).encode()
    assert_reads_back(Printable(replay(game), read_one(written).details))


@pytest.mark.parametrize(
    "name",
    [
        "=1+1",
        "'Tis",
        "-",
        "@x",
        "007",
        "1/2",
        "Total",
        "bid",
        "a;b\\",
        "_x0041_",
        "<r>x</r>",
        "TRUE",
    ],
)
def test_an_awkward_name_reads_back_as_typed(name):
    assert_reads_back(Printable(replay(played([name, "Ben"], schedule=(2, 1, 2))), EVENING))


def test_the_longest_game_reads_back_though_its_game_file_fills_many_cells():
    game = played(schedule=(3,) * 500).after(e.Adjust(1, 0, 5, "for the tea"))
    assert_reads_back(Printable(replay(game)))


@pytest.mark.parametrize(("separator", "encoding"), [(";", "cp1252"), ("\t", "utf-16")])
def test_our_csv_reads_back_after_a_spreadsheet_has_saved_it(separator, encoding):
    sheet = replay(played(["Zoë", "Ben"]).after(e.Adjust(1, 0, 5, "for the tea")))
    rows = rows_of(sheet_csv(Printable(sheet)).replace("…".encode(), b"..."))
    assert read_one(as_csv(rows, separator, encoding)).sheet == sheet


def test_a_byte_order_mark_that_was_saved_as_letters_is_no_edit():
    sheet = replay(ONE_HAND.after(e.Adjust(1, 0, -5, "revoke")))
    assert read_one(sheet_csv(Printable(sheet)).decode("latin-1").encode()).sheet == sheet


def test_an_edited_bid_is_followed_and_the_rules_stay():
    rows = rows_of(sheet_csv(Printable(replay(ONE_HAND), EVENING)))
    rows[1][4] = 3
    reading = read_one(as_csv(rows))
    assert (reading.sheet.totals, reading.details) == ((-10, -5, 10), EVENING)
    assert reading.sheet.rules == ONE_HAND.rules
    assert reading.warnings[0].startswith("Row 2, column E: This cell was “1” and is now “3”.")


@pytest.mark.parametrize(("tab", "cell"), [("Sheet", "E4"), ("Hands", "I2")])
def test_an_edit_on_either_tab_of_the_workbook_is_followed(tab, cell):
    assert read_one(edited_workbook(ONE_HAND, tab, **{cell: 3})).sheet.totals == (-10, -5, 10)


def test_a_hand_added_in_the_spreadsheet_is_played():
    rows = rows_of(sheet_csv(Printable(replay(ONE_HAND))))
    rows.insert(2, [2, 2, "Ann", "", 0, 0, "", "", 2, 2, "", "", 1, 0])
    sheet = read_one(as_csv(rows)).sheet
    assert (sheet.totals, sheet.finished) == ((15, 10, 5), True)


def test_an_edit_to_a_game_with_mishaps_is_refused_by_its_cell():
    game = ONE_HAND.after(e.Adjust(1, 0, -5, "revoke"))
    with pytest.raises(
        Refusal, match="Tab “Sheet”, row 4, column E: This cell was “1” and is now “3”"
    ):
        read_file(edited_workbook(game, "Sheet", E4=3))


@pytest.mark.parametrize(
    ("change", "why"),
    [(lambda row: row[::-1], "header"), (lambda row: [row[0], *row[2:]], "is damaged")],
)
def test_moving_or_deleting_a_column_never_loses_the_mishaps_silently(change, why):
    rows = rows_of(sheet_csv(Printable(replay(ONE_HAND.after(e.Adjust(1, 0, -5, "revoke"))))))
    with pytest.raises(Refusal, match=why):
        read_file(as_csv(map(change, rows)))


def test_a_column_filled_down_past_the_game_file_keeps_the_rules_and_the_date():
    printable = Printable(replay(ONE_HAND), EVENING)
    reading = read_one(
        as_csv([*row, *[""] * (20 - len(row)), "ok"] for row in rows_of(sheet_csv(printable)))
    )
    assert (reading.sheet, reading.details) == (printable.sheet, EVENING)


def test_an_edit_that_spoils_the_header_is_named():
    with pytest.raises(Refusal, match="row 3: The header has been changed"):
        read_file(edited_workbook(ONE_HAND, "Sheet", E2=None, I2=None, M2=None))


def test_a_tab_added_in_front_of_ours_is_passed_over():
    sheet, file = replay(ONE_HAND.after(e.Adjust(1, 0, -5, "revoke"))), io.BytesIO()
    book = load_workbook(io.BytesIO(sheet_xlsx(Printable(sheet))))
    book.create_sheet("Read me", 0).append(["Our games"])
    book.save(file)
    found = read_file(file.getvalue())
    assert found.readings[0].sheet == sheet
    assert found.warnings == ["The tab “Read me” was passed over."]


def test_an_edited_total_changes_nothing_and_is_named():
    found = read_file(edited_workbook(ONE_HAND, "Sheet", H4=99))
    assert found.readings[0].sheet.totals == (10, -5, 10)
    assert "column H: This cell was “10” and is now “99”" in found.warnings[0]


def test_all_hands_of_many_games_read_back_as_those_games():
    sheets = [replay(played(seed=1)), replay(played(seed=2, scoring=SCORINGS["wizard"]))]
    found = read_file(b"".join(all_hands_csv(Printable(sheet, EVENING) for sheet in sheets)))
    assert [reading.sheet for reading in found.readings] == sheets
    assert found.readings[0].details == Details(EVENING.day, EVENING.place)
