"""The phone's storage never loses what the server lacks, and says so when it is full."""

import pytest

REFUSED = "That was not saved: this phone's storage is full, or the browser doesn't allow it."
# With all else, such a game takes a little over 1,000 characters.
ENTRY = {"kind": "adjust", "reason": "x" * 1000}


def game(address, at, entries=1, **changes):
    played = {"started_at": 0, "entries": [ENTRY | {"at": at}] * entries}
    return {"address": address, "revision": 1, "confirmed": entries, **played, **changes}


PRECIOUS = [
    game("in trouble", 3, trouble={"kind": "deleted"}),
    game("never sent", 2, revision=None),
    game("partly sent", 1, confirmed=0),
]


@pytest.mark.parametrize("storage", [{"is_absent": True}, {"room": 0}])
def test_a_browser_that_allows_no_storage_gives_the_refusal(node, storage):
    result = node("storage", storage | {"games": [game("first", 1)]})
    assert (result["refusals"], result["kept"]) == ([REFUSED], [])


def test_a_full_storage_refuses_a_tap_and_keeps_every_unsent_game_as_it_was(node):
    longer = game("partly sent", 4, entries=2, confirmed=0)
    result = node("storage", {"room": 4000, "games": [*PRECIOUS, longer, game("new", 5)]})
    assert result["refusals"] == [None, None, None, REFUSED, REFUSED]
    assert (result["kept"], result["isOtherSitesKept"]) == (PRECIOUS, True)


def test_only_as_many_of_the_oldest_confirmed_games_go_as_make_room(node):
    oldest, old, recent = game("oldest", 4), game("old", 5), game("recent", 6)
    new = game("new", 7, entries=2, confirmed=0)
    result = node("storage", {"room": 7300, "games": [*PRECIOUS, old, recent, oldest, new]})
    assert (set(result["refusals"]), result["kept"]) == ({None}, [new, recent, *PRECIOUS])


def test_a_confirmed_game_is_not_forgotten_for_its_own_tap_that_does_not_fit(node):
    confirmed, longer = game("ours", 1), game("ours", 2, entries=2, confirmed=1)
    result = node("storage", {"room": 1500, "games": [confirmed, longer]})
    assert (result["refusals"], result["kept"]) == ([None, REFUSED], [confirmed])


def test_the_latest_twenty_confirmed_games_are_kept_and_every_other(node):
    confirmed = [game(f"game {at}", at) for at in range(30, 5, -1)]
    result = node("storage", {"games": [*confirmed, *PRECIOUS]})
    assert result["kept"] == [*confirmed[:20], *PRECIOUS]
