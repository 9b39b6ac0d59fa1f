import io

import pytest

from scorekeeper.files.backup import read_backup
from scorekeeper.store import games, saved_rules
from scorekeeper.web import create_app
from tests.files.export.test_pdf_and_picture import pages
from tests.files.samples import TOTALS, as_csv, as_xlsx, long, pairs, read_one, wide
from tests.files.sheets.test_old_sheets import changed, dated
from tests.web.phone import Phone


def upload(phone, content, path="/import"):
    return phone.send(phone.open(path), file=(io.BytesIO(content), "scores"))


def keep(phone, **changes):
    page = phone.send(phone.page, keep="", **changes)
    phone.address = page.path
    return page


def stored_in(app, scorebook=1):
    return list(games.each_of(app.extensions["database"], scorebook))


@pytest.mark.parametrize(
    ("ending", "start"),
    [("pdf", b"%PDF"), ("xlsx", b"PK"), ("png", b"\x89PNG"), ("txt", b"Oh Hell")],
)
def test_a_watcher_downloads_a_running_game_under_a_safe_name(phone, stranger, ending, start):
    phone.start(player=['Zoë "Z"', "Юля"])
    reply = stranger.client.get(f"{phone.address}/sheet.{ending}")
    assert reply.data.startswith(start)
    assert (reply.content_length, reply.headers["Cache-Control"]) == (len(reply.data), "no-store")
    assert reply.headers["Content-Disposition"].endswith(f"zo%C3%ABz-%D1%8E%D0%BB%D1%8F.{ending}")


@pytest.mark.parametrize(
    ("query", "language", "width"),
    [("", "en-US", b"612"), ("", "fr", b"595.28"), ("?paper=a4", "en-US", b"595.28")],
)
def test_the_paper_is_the_one_asked_for_or_the_countrys(phone, query, language, width):
    phone.start()
    path = f"{phone.address}/sheet.pdf{query}"
    assert b"[0 0 " + width in phone.client.get(path, headers={"Accept-Language": language}).data


def test_a_blank_sheet_starts_no_game_and_a_refusal_keeps_the_names(phone, app):
    page = phone.open("/blank-sheet")
    sent = page.fields() | {"player": ["Ann", "Ben"], "cards": "7 5"}
    assert "1 7 Ben 2 5 Ann" in pages(phone.client.post("/blank-sheet", data=sent).data)[0]
    refused = phone.send(page, player=["Ann"])
    assert (refused.status, refused.values("[name=player]")[0], stored_in(app)) == (422, "Ann", [])


def test_seating_a_known_player_stays_on_the_blank_sheet(phone):
    phone.start()
    page = phone.send(phone.open("/blank-sheet"), seat="Cat")
    assert (page.status, page.values("[name=player]")[0]) == (200, "Cat")
    assert "Download the blank sheet" in page.text()


def test_nothing_is_saved_before_the_preview_and_nothing_twice(phone, app):
    preview = upload(phone, as_xlsx(wide()))
    assert ("the scoring “Standard”" in preview.text(), stored_in(app)) == (True, [])
    keep(phone)
    assert phone.game_file()["totals"] == list(TOTALS)
    assert phone.send(preview, keep="").path == phone.address
    for same_game in (as_csv(long()), dated("2001-02-03")):
        assert "already have this game" in upload(phone, same_game).text()
    assert len(stored_in(app)) == 1


def test_the_real_paper_sheet_is_mended_in_the_preview(phone, paper_sheet):
    page = upload(phone, paper_sheet)
    assert "Row 58, column H: Eve can't have taken 8" in page.text("[role=alert]")
    assert "the scoring “Difference”" in phone.send(page).text()
    keep(phone)
    assert phone.game_file()["totals"] == [54, 34, 36, 39, 9, 69, 60]


def test_a_mend_that_is_still_wrong_is_kept_and_asked_again(phone):
    page = upload(phone, changed(wide(), 2, 3, 8))
    assert page.values(".card input:not([type=hidden])") == ["1"]
    page = phone.send(page, **{"mend-1-2-3": "one"})
    assert (page.status, page.values("[name=mend-1-2-3]")) == (422, ["one"])
    phone.send(page, **{"mend-1-2-3": "1"})
    keep(phone)
    assert phone.game_file()["totals"] == list(TOTALS)


@pytest.mark.parametrize(
    ("scoring", "totals"), [("standard", TOTALS), ("exact-only", (33, 10, 42))]
)
def test_pasted_cells_without_scores_ask_for_the_scoring(phone, scoring, totals):
    page = phone.send(phone.open("/import"), cells=as_csv(pairs()[:-1], "\t").decode())
    assert page.text("h1") == "Which scoring?"
    phone.send(page, scoring=scoring)
    keep(phone)
    assert phone.game_file()["totals"] == list(totals)


def test_a_changed_answer_is_shown_before_it_is_saved(phone, app):
    upload(phone, dated("01/02/2024"))
    page = keep(phone, scoring="exact-only", dates="true")
    assert ("1 February 2024" in page.text("h2"), stored_in(app)) == (True, [])
    keep(phone)
    assert (phone.game_file()["totals"], phone.game_file()["date"]) == ([33, 10, 42], "2024-02-01")


@pytest.mark.parametrize("ending", ["json", "csv", "xlsx"])
def test_an_unfinished_download_is_played_on_elsewhere(phone, stranger, ending):
    phone.start(2, cards="3", scoring="wizard")
    phone.bid(2)
    upload(stranger, phone.client.get(f"{phone.address}/sheet.{ending}").data)
    keep(stranger)
    stranger.bid(0)
    stranger.take(2)
    assert stranger.game_file()["totals"] == [40, -10]


def test_many_games_are_kept_at_once_though_the_file_is_larger_than_a_form(phone, app):
    upload(phone, as_csv([*wide(), *wide()[1:] * 24, *[["note " * 200]] * 600]))
    assert "25 games imported" in keep(phone).text()
    assert len(stored_in(app)) == 25


def test_a_refusal_names_the_cause_and_keeps_the_pasted_cells(phone):
    page = phone.send(phone.open("/import"), cells="<b>milk</b>, eggs")
    assert (page.status, page.text("textarea")) == (422, "<b>milk</b>, eggs")
    for size in (5_000_001, 8_000_000):
        assert "limit of 5 MB" in upload(phone, b"1" * size).text("[role=alert]")


def test_a_scorebook_moves_to_another_server_once(phone, app, monkeypatch, tmp_path):
    phone.send(phone.open("/games/new"), to="/games/new/save", rules_name="Ours", scoring="fives")
    phone.start(2, cards="3 2")
    phone.bid(2, 0)
    phone.tap(undo="")
    content = phone.client.get("/scorebook/backup").data
    monkeypatch.setenv("SCOREKEEPER_INSTANCE", str(tmp_path / "other"))
    other = create_app({"TESTING": True})
    moved = Phone(other)
    for new in ("1 game", "0 games"):
        assert "The backup holds 1 game" in upload(moved, content, "/scorebook/restore").text()
        assert f"{new} restored" in keep(moved).text()
    [before], [after] = stored_in(app), stored_in(other)
    for part in ("game", "times", "started_at", "details"):
        assert getattr(after, part) == getattr(before, part)
    assert (after.game.agreement, after.address != before.address) == (before.game.agreement, True)
    here, there = (saved_rules.of(one.extensions["database"], 1) for one in (app, other))
    assert (len(there), there) == (1, here)
    other.extensions["database"].close()


def test_all_hands_are_one_csv_of_this_browsers_scorebook_only(phone, stranger):
    upload(phone, as_csv(wide()))
    keep(phone)
    assert len(phone.client.get("/scorebook/hands.csv").text.splitlines()) == 1 + 4 * 3
    for path in ("/scorebook/hands.csv", "/scorebook/backup"):
        assert stranger.client.get(path).status_code == 403


def test_no_download_shows_a_bid_that_is_still_hidden(phone):
    phone.start(2, cards="13", bidding="together")
    phone.bid(11)
    for ending in ("csv", "xlsx"):
        content = phone.client.get(f"{phone.address}/sheet.{ending}").data
        assert read_one(content).game.entries == ()
    assert " 11 " not in pages(phone.client.get(f"{phone.address}/sheet.pdf").data)[0]
    assert ",11," not in phone.client.get("/scorebook/hands.csv").text
    [kept] = read_backup(phone.client.get("/scorebook/backup").data)[1]
    assert (kept.game.entries, kept.times) == ((), [])


def test_a_backup_keeps_the_history_around_a_hidden_bid(phone):
    phone.start(2, cards="3 3", bidding="together")
    phone.bid(1, 1)
    phone.take(1)
    phone.bid(2)
    phone.tap(undo="")
    phone.tap(trump="clubs")
    phone.bid(3)
    [kept] = read_backup(phone.client.get("/scorebook/backup").data)[1]
    kinds = [type(entry).__name__ for entry in kept.game.entries]
    assert kinds == ["Bid", "Bid", "Tricks", "Trump"]


def test_a_deleted_game_is_in_no_backup(phone):
    phone.start()
    phone.send(phone.open("/games/new"), to=f"{phone.address}/delete")
    assert list(read_backup(phone.client.get("/scorebook/backup").data)[1]) == []
