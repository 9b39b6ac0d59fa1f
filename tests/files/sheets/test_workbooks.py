import io
import random
from datetime import date
from pathlib import Path

import pytest
from openpyxl import load_workbook

from scorekeeper.files.importing import read_file
from scorekeeper.files.sheets.dates import WrongDay
from scorekeeper.rules.refusal import Refusal
from tests.files.samples import TOTALS, as_csv, as_ods, as_xlsx, ods_rows, read_one, wide
from tests.files.sheets.test_hard_files import damaged, outcomes

DAY = date(2022, 3, 12)
DATED = [["Date", *wide()[0]], *([DAY, *row] for row in wide()[1:])]
XLS = Path(__file__).with_name("dated.xls").read_bytes()
ONE = (
    '<table:table-cell office:value-type="float" office:value="1" '
    'table:number-columns-repeated="{}"/>'
)
GAP = '<table:table-cell table:number-columns-repeated="400"/>'


def with_cells(**cells):
    book, file = load_workbook(io.BytesIO(as_xlsx(wide()))), io.BytesIO()
    for place, value in cells.items():
        book.active[place] = value
    book.save(file)
    return file.getvalue()


@pytest.mark.parametrize(
    "content", [as_xlsx(DATED), XLS, as_ods(DATED)], ids=["xlsx", "xls", "ods"]
)
def test_each_kind_of_workbook_gives_the_same_game_and_date(content):
    reading = read_one(content)
    assert (reading.sheet.totals, reading.details.day, reading.warnings) == (TOTALS, DAY, [])


def test_a_cell_keeps_its_place_under_empty_rows_and_beside_empty_columns():
    rows = [[None, None, *row] for row in wide()]
    rows[2][4] = "two"
    for content in (as_xlsx([[], [], *rows]), as_ods([[None], [None], *rows])):
        with pytest.raises(Refusal, match=r"^Row 5, column E: "):
            read_file(content)


def test_a_formulas_error_is_named_and_not_taken_for_an_empty_cell():
    with pytest.raises(Refusal, match=r"Row 2, column C: .*#REF!"):
        read_file(with_cells(C2="#REF!"))


def test_a_stray_cell_in_the_last_row_costs_nothing():
    assert read_one(with_cells(SF1048576=" ")).sheet.totals == TOTALS
    with pytest.raises(Refusal, match="Row 1048576, column C"):
        read_file(with_cells(A1048576=5, B1048576=1, C1048576="one", D1048576=1))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("make", "why"),
    [
        (lambda: with_cells(XFD1048576=1), "limit of 500 columns"),
        (lambda: as_ods(wide(), below=ods_rows(200_000, ONE.format(3))), "limit of 100,000 rows"),
        (lambda: as_ods(wide(), below=ods_rows(900_000, ONE.format(16_000))), "too much to read"),
        (lambda: as_ods(wide(), below=ods_rows(90_000, ONE.format(400))), "too much to read"),
        (
            lambda: as_ods(wide(), below=ods_rows(900_000, GAP) + ods_rows(1, GAP + ONE.format(1))),
            "too much to read",
        ),
    ],
)
def test_a_small_workbook_that_unfolds_past_the_limits_is_refused(make, why):
    with pytest.raises(Refusal, match=why):
        read_file(make())


@pytest.mark.slow
def test_a_damaged_xls_gives_a_game_or_a_refusal():
    chance = random.Random(15)
    contents = [damaged(chance, XLS) for _ in range(30)]
    for _ in range(70):
        at = chance.randrange(2500)
        contents.append(XLS[:at] + chance.randbytes(2) + XLS[at + 2 :])
    assert outcomes(read_file, contents) == {True, "refused"}


def test_an_only_tabs_name_gives_the_date():
    assert read_one(as_xlsx(wide(), titles=["12 March 2022"])).details.day == DAY


def test_a_title_with_only_a_year_leaves_the_date_unknown_until_it_is_typed():
    content = as_csv([["Christmas 2021"], *wide()])
    reading = read_one(content)
    assert reading.details.day is None
    assert reading.warnings == [
        "Row 1, column A: “Christmas 2021” doesn't give a day, so the date is unknown."
    ]
    typed = read_one(content, days={1: "25 Dec 2021"})
    assert (typed.details.day, typed.warnings) == (date(2021, 12, 25), [])
    assert read_one(as_csv(DATED), days={1: ""}).details.day is None
    with pytest.raises(WrongDay, match="“Boxing Day” isn't a day"):
        read_one(content, days={1: "Boxing Day"})
