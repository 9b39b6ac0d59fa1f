"""A tournament's results as CSV and PDF, and its table cards."""

import csv
import io

import pytest
import zxingcpp
from pypdf import PdfReader

from tests.web.club.evenings import after_one_round, set_up
from tests.web.phone import Phone


def pages_of(reply):
    return PdfReader(io.BytesIO(reply.data)).pages


def rows_of(reply):
    return [",".join(row).strip(",") for row in csv.reader(io.StringIO(reply.text[1:]))]


def test_anybody_gets_the_standings_and_then_each_rounds_tables_as_csv(phone, stranger):
    evening = after_one_round(phone).draw((0, 3), is_final=True)
    assert rows_of(stranger.client.get(f"{evening.path}/results.csv"))[:17] == [
        "Place,Player,Points,Total,Games",
        *("1,Ann,100,12,1", "1,Dan,100,12,1", "3,Ben,50,10,1", "4,Eve,0,10,1", "5,Cat,0,0,1"),
        "",
        "Place,Player,Points,Total,Round,Table",
        *("1,Ann,100,12,1,1", "2,Ben,50,10,1,1", "3,Cat,0,0,1,1"),
        *("1,Dan,100,12,1,2", "2,Eve,0,10,1,2"),
        *("Ann,,,Final,1", "Dan,,,Final,1"),
        "",
        "Tournament,Club night",
    ]


def test_typed_text_stays_text_in_the_spreadsheet_and_its_name(phone):
    evening = after_one_round(phone, names=["=1+1", "@B", "C", "D", "E"], name='=Zoë/../"night"')
    reply = phone.client.get(f"{evening.path}/results.csv")
    cells = [cell for row in csv.reader(io.StringIO(reply.text)) for cell in row]
    assert "'=1+1" in cells
    assert not [cell for cell in cells if cell.startswith(("=", "@"))]
    name = f"filename=oh-hell-{evening.stored.day}-zoe-night-results.csv;"
    assert name in reply.headers["Content-Disposition"]


@pytest.mark.slow
def test_the_pdf_has_the_standings_and_each_round(phone, stranger):
    evening = after_one_round(phone).draw((3, 0), is_final=True).play()
    [page] = pages_of(stranger.client.get(f"{evening.path}/results.pdf"))
    text = " ".join(page.extract_text().split())
    assert "Dan wins" in text
    assert "1st Dan 100 100 200 24 2nd Ann 100 0 100 22 3rd Ben 50 – 50 10" in text
    assert "Table 2 Points Total 1st Dan 100 12 2nd Eve 0 10 The final" in text


@pytest.mark.slow
def test_the_largest_pdf_leaves_nobody_out(phone):
    evening = set_up(phone, [f"Player {number:03}" for number in range(200)], most=10)
    evening.draw(*(tuple(range(first, first + 10)) for first in range(0, 200, 10)))
    pages = pages_of(phone.client.get(f"{evening.path}/results.pdf"))
    text = "".join(page.extract_text() for page in pages)
    assert {text.count(name) for name in evening.stored.tournament.names} == {2}


@pytest.mark.slow
def test_cards_printed_before_the_draw_give_each_tables_pencil_in_every_round(app, phone, stranger):
    evening = set_up(phone)
    assert stranger.client.get(f"{evening.path}/cards.pdf").status_code == 403
    [page] = pages_of(phone.client.get(f"{evening.path}/cards.pdf"))
    codes = [zxingcpp.read_barcode(one.image.convert("L")).text for one in page.images]
    *tables, board = sorted(codes, key=lambda code: ("/tables/" not in code, code))
    assert (board, len(tables)) == (f"http://localhost{evening.path}", 2)
    assert "not on a phone" in " ".join(page.extract_text().split())
    for number, seats in enumerate([((0, 1, 2), (3, 4)), ((0, 3, 4), (1, 2))], start=1):
        evening.play().draw(*seats)
        for table, code in enumerate(tables, start=1):
            scorer = Phone(app)
            assert scorer.open(code).path == f"/games/{evening.stored.games[number, table].address}"
            assert scorer.page.html.select("#tap [name=bid]")
