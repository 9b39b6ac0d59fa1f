"""Six digits open a game for watching, for a few minutes."""

import re
from contextlib import closing
from datetime import timedelta

import pytest
from sqlalchemy import select, update

from scorekeeper.store.db.tables import TvCodeRow
from scorekeeper.web import create_app
from tests.web.phone import Phone


def make_code(phone):
    return phone.send(phone.open(f"{phone.address}/share"), "#tv form").text(".tv-code")


def type_in(tv, code, network="192.0.2.1"):
    return tv.open("/tv", query_string={"code": code}, environ_base={"REMOTE_ADDR": network})


def let_pass(app, **time):
    with app.extensions["database"].writing() as connection:
        expires_at = connection.scalar(select(TvCodeRow.expires_at))
        connection.execute(update(TvCodeRow).values(expires_at=expires_at - timedelta(**time)))


def draw(monkeypatch, *numbers):
    drawn = iter(numbers)
    monkeypatch.setattr("secrets.randbelow", lambda _limit: next(drawn, numbers[-1]))


@pytest.mark.both_databases
def test_a_code_opens_the_scoreboard_on_another_process(phone, database_url):
    phone.start()
    code = make_code(phone)
    assert re.fullmatch(r"\d{3} \d{3}", code)
    assert "http://localhost/tv" in phone.page.text("#tv")
    other = create_app({"TESTING": True, "DATABASE_URL": database_url})
    with closing(other.extensions["database"]):
        for tv in (Phone(other), phone):
            page = type_in(tv, code)
            assert page.path == phone.address
            assert page.html.select(".watch")


def test_a_code_is_read_however_it_is_spaced(phone, stranger, monkeypatch):
    draw(monkeypatch, 12345)
    phone.start()
    assert make_code(phone) == "012 345"
    for typed in ("012345", " 01 23 45 ", "012-345", "012\u00a0345", "\u0660\u06612345"):
        assert type_in(stranger, typed).path == phone.address
    for typed in ("", "12345", "0123456", "01234x", "01234\u00b2", "<b>"):
        page = type_in(stranger, typed)
        assert (page.status, page.text(".refusal")) == (422, "A code has six digits.")
        assert page.values("#code") == [typed]


def test_only_who_keeps_score_sees_the_code(phone, stranger):
    phone.start()
    code = make_code(phone)
    assert code not in stranger.open(f"{phone.address}/share").text()


def test_a_code_lasts_ten_minutes_and_then_another_can_be_made(app, phone, stranger, monkeypatch):
    draw(monkeypatch, 111111, 222222)
    phone.start()
    make_code(phone)
    assert "10 more minutes" in phone.page.text("#tv")
    let_pass(app, minutes=9)
    assert "1 more minute." in phone.open(f"{phone.address}/share").text("#tv")
    assert type_in(stranger, "111111").path == phone.address
    let_pass(app, minutes=1)
    assert type_in(stranger, "111111").text(".refusal").startswith("No game has that code now.")
    assert type_in(stranger, make_code(phone)).path == phone.address


def test_a_deleted_game_s_code_opens_nothing(phone, stranger):
    phone.start()
    code = make_code(phone)
    phone.send(phone.open(f"{phone.address}/details"), "#delete")
    assert type_in(stranger, code).status == 422


@pytest.mark.both_databases
def test_two_games_never_share_a_code(phone, monkeypatch):
    draw(monkeypatch, 111111, 111111, 222222)
    for code in ("111 111", "222 222", ""):
        phone.start()
        assert make_code(phone) == code
    assert phone.page.text(".notice") == "No code is free just now. Try again in a minute."


def test_past_thirty_wrong_codes_a_network_learns_nothing(phone, stranger, monkeypatch):
    draw(monkeypatch, 111111)
    phone.start()
    make_code(phone)
    assert {type_in(stranger, f"{guess:06}").status for guess in range(29)} == {422}
    # Neither a right code nor a slip of the remote counts.
    assert [type_in(stranger, code).status for code in ("111111", "1", "000029")] == [200, 422, 422]
    right, wrong = type_in(stranger, "111111"), type_in(stranger, "111112")
    assert (right.status, wrong.status, right.text()) == (429, 429, wrong.text())
    assert "30 wrong codes an hour" in right.text(".refusal")
    assert right.response.headers["Retry-After"]
    assert type_in(stranger, "111111", network="192.0.2.2").path == phone.address
    assert stranger.open(phone.address).status == 200
