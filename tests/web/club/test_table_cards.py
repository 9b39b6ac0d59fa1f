"""What the code on a table's card opens, and what it doesn't."""

import pytest

from scorekeeper.store.club.table_keys import keys_of
from tests.web.club.evenings import set_up
from tests.web.club.test_board import game_path

FIRST, SECOND = ((0, 1, 2), (3, 4)), ((1, 3, 0), (2, 4))


def card(evening, number, key_of=None):
    key = keys_of(evening.database, evening.stored)[key_of or number]
    return f"{evening.path}/tables/{number}?key={key}"


def keeps_score(phone, game):
    return phone.client.get(f"{game}/entries.json").json["game"]["keeps_score"]


@pytest.mark.both_databases
def test_one_scan_before_the_draw_keeps_score_at_that_table_all_evening(phone, stranger):
    evening = set_up(phone)
    page = stranger.open(card(evening, 2))
    assert page.text("#reason") == "Round 1 hasn't been drawn yet."
    assert "key" not in page.response.request.url
    evening.draw(*FIRST)
    assert stranger.open(page.path).path == game_path(evening, 1, 2)
    assert stranger.bid(1).status == 200
    stranger.tap(undo="")
    page = stranger.tap(end="")
    onward = page.html.select_one(".dock a.primary")["href"]
    assert stranger.open(onward).text("#reason") == "Round 2 hasn't been drawn yet."
    evening.draw(*SECOND)
    assert stranger.open(onward).path == game_path(evening, 2, 2)
    page = stranger.tap(end="")
    assert stranger.open(page.html.select_one(".dock a.primary")["href"]).path == evening.path


def test_a_tables_code_opens_no_other_table(phone, stranger):
    evening = set_up(phone).draw(*FIRST)
    own, other = game_path(evening, 1, 1), game_path(evening, 1, 2)
    assert "has been replaced" in stranger.open(card(evening, 2, key_of=1)).text(".notice")
    assert stranger.open(card(evening, 1)).path == own
    assert "scan the card" in stranger.open(f"{evening.path}/tables/2").text(".notice")
    assert stranger.send(stranger.open(own), "#tap", to=other, bid=1).status == 403
    evening.draw(*SECOND)
    assert stranger.open(f"{other}/next-round").path == evening.path
    games = [own, other, game_path(evening, 2, 2)]
    assert [keeps_score(stranger, game) for game in games] == [True, False, False]
    elsewhere = set_up(phone).draw(*FIRST)
    stranger.open(card(evening, 1).replace(evening.path, elsewhere.path))
    assert not keeps_score(stranger, game_path(elsewhere, 1, 1))


@pytest.mark.parametrize("key", ["", "short", "é" * 22, "x" * 22])
def test_a_wrong_key_leaves_the_address_bar_and_only_watches(phone, stranger, key):
    evening = set_up(phone)
    card(evening, 1)
    page = stranger.open(f"{evening.path}/tables/1?key={key}")
    assert page.response.request.url.endswith(evening.path)
    assert "You can still watch" in page.text(".notice")


def test_a_round_without_that_table_says_so(phone, stranger):
    evening = set_up(phone).draw(*FIRST).draw((0, 1, 2))
    page = stranger.open(card(evening, 2))
    assert page.text("#reason") == "Nobody plays at this table in round 2."


def test_a_pencil_that_is_taken_back_comes_again_only_from_the_card(phone, stranger):
    evening = set_up(phone).draw(*FIRST)
    phone.address = game = stranger.open(card(evening, 1)).path
    phone.take_back("pencil")
    assert "taken back" in stranger.open(f"{evening.path}/tables/1").text(".notice")
    assert not keeps_score(stranger, game)
    stranger.open(card(evening, 1))
    assert keeps_score(stranger, game)


@pytest.mark.both_databases
def test_a_new_scorebook_key_shuts_the_old_cards_out(phone, stranger):
    evening = set_up(phone).draw(*FIRST)
    old = card(evening, 1)
    game = stranger.open(old).path
    phone.send(phone.open("/scorebook/key"), "form[method=post]")
    new = card(evening, 1)
    for path in (old, f"{evening.path}/tables/1"):
        assert (stranger.open(path).path, keeps_score(stranger, game)) == (evening.path, False)
    stranger.open(new)
    assert keeps_score(stranger, game)


def test_a_tournaments_game_leads_to_the_board_and_offers_no_play_again(phone):
    evening = set_up(phone).draw(*FIRST)
    assert phone.open(game_path(evening, 1, 1)).html.select(f".menu a[href='{evening.path}']")
    assert phone.tap(end="").text(".dock .primary") == "Next round"
