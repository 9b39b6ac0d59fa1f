"""Imports, renamings, deletions and restores, in orders that nobody planned."""

import gzip
import json
from datetime import timedelta

import pytest

from scorekeeper.game.entries import Rename
from scorekeeper.store import deletion, games
from tests.web.test_files import keep, stored_in, upload

RESTORE = "/scorebook/restore"


def backup_of(phone):
    return phone.client.get("/scorebook/backup").data


def restore(phone, backup):
    upload(phone, backup, RESTORE)
    return keep(phone)


def rename(phone, player, name):
    return phone.send(phone.open("/players"), "form.fields", player=player, name=name)


def undo_renaming(phone):
    return phone.send(phone.open("/players"), "#undo")


def delete(phone, address):
    phone.send(phone.open(f"{address}/details"), to=f"{address}/delete")


def without_identities(backup):
    """As the first version of the backup has them."""
    head, *games, end = map(json.loads, gzip.decompress(backup).splitlines())
    lines = [head, *(game | {"id": None} for game in games), end]
    return "\n".join(json.dumps(line, separators=(",", ":")) for line in lines).encode()


def test_a_restores_preview_says_what_becomes_of_each_game(app, phone, stranger):
    for cards in "2345":
        stranger.start(2, cards=cards)
    restore(phone, backup_of(stranger))
    ours, theirs = ([f"/games/{one.address}" for one in stored_in(app, n)] for n in (2, 1))
    delete(phone, ours[0])
    for browser, address, bid in (
        (stranger, theirs[1], 1),
        (stranger, theirs[2], 1),
        (phone, ours[2], 2),
    ):
        browser.open(address)
        browser.bid(bid)
    stranger.start(2, cards="6")
    preview = upload(phone, backup_of(stranger), RESTORE)
    assert [line.text for line in preview.html.select(".card p")] == [
        "1 is new here.",
        "You deleted 1 of them, and restoring brings it back.",
        "1 goes further in the backup, and the rest is added to yours.",
        "1 differs from your copy, and yours stays as it is.",
        "You already have 1 of them, which stays as it is.",
        "Nothing is restored yet.",
    ]
    assert preview.text("[name=keep]") == "Restore 3 games"
    assert keep(phone).text(".notice").startswith("3 games restored, of 5")


@pytest.mark.parametrize("path", [RESTORE, "/import"])
def test_a_preview_is_shown_again_if_the_browser_has_changed_scorebook(app, phone, stranger, path):
    phone.start(2)
    stranger.start(3)
    phone.bid(1)
    content = backup_of(phone) if path == RESTORE else json.dumps(phone.game_file()).encode()
    preview = upload(phone, content, path)
    [link] = stranger.open("/scorebook/key").values("input[readonly]")
    phone.open(link)
    phone.send(preview, keep="")
    assert len(stored_in(app, 2)) == 1
    keep(phone)
    assert len(stored_in(app, 2)) == 2


def test_a_game_from_an_old_backup_is_known_in_a_new_one_after_a_renaming(app, phone, stranger):
    stranger.start(2)
    restore(phone, without_identities(backup_of(stranger)))
    rename(stranger, "ann", "Annie")
    restore(phone, backup_of(stranger))
    assert len(stored_in(app, 2)) == 1


@pytest.mark.parametrize("ending", ["json", "csv"])
@pytest.mark.parametrize("players", [2, 3])
def test_a_download_is_known_after_its_renaming_is_undone(app, phone, players, ending):
    phone.start(players, cards="2")
    phone.bid(1)
    rename(phone, "ann", "Annie")
    download = phone.client.get(f"{phone.address}/sheet.{ending}").data
    undo_renaming(phone)
    assert "already have this game" in upload(phone, download).text(".notice")


def test_a_renaming_is_undone_in_a_game_that_came_back_shorter(app, phone, monkeypatch):
    phone.start(2)
    earlier, database = backup_of(phone), app.extensions["database"]
    games.append(database, stored_in(app)[0], Rename(1, "Benny"))
    rename(phone, "ann", "Annie")
    delete(phone, phone.address)
    monkeypatch.setattr(deletion, "UNDO_DELETION_FOR", timedelta(0))
    deletion.purge(database)
    restore(phone, earlier)
    undo_renaming(phone)
    assert [one.sheet.names for one in stored_in(app)] == [("Ann", "Ben")]
