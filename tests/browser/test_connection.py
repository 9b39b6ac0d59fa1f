from contextlib import closing

import pytest
from playwright.sync_api import expect

from scorekeeper.store.db.database import Database
from scorekeeper.web.instance import sqlite_in
from tests.browser.test_tapping import middle
from tests.browser.test_watching import TV, give


@pytest.fixture
def table(open_phone):
    return open_phone(service_workers="block").start(cards="5 5")


def intercept_taps(table, handle):
    table.page.route(
        table.address,
        lambda route: handle(route) if route.request.method == "POST" else route.continue_(),
    )


def bids(table):
    return [hand["bids"] for hand in table.game_file()["hands"]]


def assert_recorded_once(table, *recorded):
    table.wait_for(len(recorded))
    expect(table.page.locator(".unsent, .sending")).to_have_count(0)
    assert bids(table) == [[*recorded, *[None] * (4 - len(recorded))]]
    assert table.page.evaluate("localStorage.length") == 0


@pytest.mark.slow
def test_a_dropped_request_is_kept_across_a_reload_and_sent_once(table):
    intercept_taps(table, lambda route: route.abort())
    table.page.tap("[name=bid][value='2']")
    for _ in range(2):
        expect(table.page.get_by_role("alert")).to_contain_text("Not saved yet")
        expect(table.page.locator(".pressed")).to_have_text("2")
        assert table.text("#question p") == "Not saved: Ann 2"
        assert (bids(table), table.text("li .said")) == ([], "?")
        table.page.reload()
    table.page.unroute_all()
    assert_recorded_once(table, 2)


def lose_the_reply(route):
    route.fetch(max_redirects=0)
    route.abort()


def test_a_dropped_reply_does_not_record_the_tap_twice(table):
    intercept_taps(table, lose_the_reply)
    table.page.tap("[name=bid][value='2']")
    expect(table.page.get_by_role("alert")).to_contain_text("Not saved yet")
    assert bids(table) == [[2, None, None, None]]
    table.page.unroute_all(behavior="ignoreErrors")
    assert_recorded_once(table, 2)


@pytest.mark.slow
def test_a_seat_that_reloads_after_a_dropped_reply_hears_that_its_bid_is_in(table, open_phone):
    seat = open_phone(service_workers="block")
    seat.page.goto(give(table, "seat-0"))
    seat.address = table.address
    intercept_taps(seat, lose_the_reply)
    seat.page.tap("[name=bid][value='2']")
    expect(seat.page.get_by_role("alert")).to_contain_text("Not saved yet")
    seat.page.goto("about:blank")
    seat.page.unroute_all(behavior="ignoreErrors")
    seat.page.goto(table.address)
    expect(seat.page.locator(".board > .notice")).to_contain_text("already recorded")
    assert_recorded_once(table, 2)


@pytest.mark.slow
def test_a_tap_kept_until_the_pencil_is_taken_back_leaves_a_whole_scoreboard(table, open_phone):
    holder = open_phone(TV, service_workers="block")
    holder.page.goto(give(table, "pencil"))
    holder.address = table.address
    intercept_taps(holder, lambda route: route.abort())
    holder.page.tap("[name=bid][value='2']")
    table.page.goto(f"{table.address}/share?open=pencil")
    table.page.get_by_role("button", name="Take the pencil back").click()
    holder.page.unroute_all()
    expect(holder.page.locator(".board > .notice")).to_contain_text("Only this game's scorekeeper")
    assert holder.page.locator(".watch").bounding_box()["width"] == TV["width"]
    assert bids(table) == []


def test_a_browser_without_abort_signal_timeout_sends_its_taps(table):
    # Safari gained it in 16, which an iPhone 7 can't run.
    table.page.evaluate("delete AbortSignal.timeout")
    table.page.tap("[name=bid][value='2']")
    assert_recorded_once(table, 2)


@pytest.mark.slow
def test_a_request_that_hangs_is_given_up_and_sent_again(table):
    held = []
    intercept_taps(table, lambda route: route.continue_() if held else held.append(route))
    table.page.tap("[name=bid][value='2']")
    assert_recorded_once(table, 2)


@pytest.mark.slow
def test_taps_made_while_the_server_restarts_are_each_recorded_once(table, server):
    table.bid(1)
    server.kill()
    for number in (2, 0):
        table.page.tap(f"[name=bid][value='{number}']")
    expect(table.page.locator("#question p")).to_have_text("Not saved: Ben 2, Cat 0")
    server.start()
    assert_recorded_once(table, 1, 2, 0)


@pytest.mark.slow
def test_a_kept_tap_is_never_applied_to_another_question(table, open_phone):
    other = open_phone(storage_state=table.page.context.storage_state())
    other.page.goto(table.address)
    intercept_taps(table, lambda route: route.abort())
    for number in (2, 3):
        table.page.tap(f"[name=bid][value='{number}']")
    other.bid(1)
    table.page.unroute_all()
    expect(table.page.locator(".dock")).to_contain_text("The game has moved on")
    expect(table.page.locator(".dock")).to_contain_text("Not recorded: Ann 2, Ben 3")
    assert_recorded_once(table, 1)


@pytest.mark.slow
def test_a_quick_one_one_one_loses_none_though_no_reply_has_come(table):
    held = []
    intercept_taps(table, held.append)
    key = middle(table.page, ".pad [value='1']")
    for name in ("Ann", "Ben", "Cat"):
        assert table.text("#question bdi") == name
        table.page.touchscreen.tap(*key)
        table.page.wait_for_timeout(300)
    held[0].continue_()
    table.page.unroute_all()
    assert_recorded_once(table, 1, 1, 1)


def double_tap(table, selector):
    """The page's clock is held, so that the reply comes between the two taps on any machine."""
    table.page.clock.install(time=0)
    table.page.reload()
    table.page.wait_for_selector(".curtain", state="hidden")
    table.page.clock.pause_at(60)
    key, before = middle(table.page, selector), table.sequence
    table.page.touchscreen.tap(*key)
    table.wait_for(before + 1)
    table.page.clock.run_for(150)
    table.page.touchscreen.tap(*key)
    table.page.clock.resume()
    expect(table.page.locator(".sending, .resting")).to_have_count(0)


def test_a_fast_double_tap_is_one_bid(table):
    double_tap(table, ".pad [value='1']")
    assert_recorded_once(table, 1)


@pytest.mark.slow
def test_a_double_tap_on_the_last_bid_does_not_become_the_first_count_of_tricks(table):
    table.bid(1, 1, 1)
    double_tap(table, ".pad [value='1']")
    assert table.sequence == 4


@pytest.mark.slow
def test_a_double_tap_on_undo_does_not_press_the_key_that_takes_its_place(open_phone):
    table = open_phone(service_workers="block").start(cards="9")
    table.bid(1, 1, 1, 1)
    table.take(9)
    double_tap(table, "[name=undo]")
    assert table.sequence == 6


@pytest.mark.slow
def test_a_tap_behind_the_one_that_ended_the_hand_is_dropped_with_a_word(table):
    table.bid(1, 1, 1, 1)
    intercept_taps(table, lambda route: route.abort())
    for number in (5, 0):
        table.page.tap(f"[name=tricks][value='{number}']")
    table.page.unroute_all()
    expect(table.page.locator(".dropped")).to_contain_text("The hand was already complete")
    assert (table.sequence, len(bids(table))) == (5, 1)


@pytest.mark.slow
def test_with_no_connection_the_service_worker_shows_the_last_sheet(open_phone, server):
    table = open_phone().start(cards="1 1")
    table.bid(1, 0, 0, 1)
    table.take(1)
    is_kept = """async () =>
        (await (await caches.match(location.href + '/sheet'))?.text())?.includes('made"')
        && (await (await caches.open('files')).keys()).length > 5"""
    assert any(table.page.evaluate(is_kept) or table.page.wait_for_timeout(200) for _ in range(100))
    server.kill()
    table.page.reload()
    expect(table.page.get_by_role("alert")).to_contain_text("No connection")
    table.page.get_by_role("link", name="Sheet").click()
    expect(table.page.locator("tfoot b")).to_have_text(["11", "10", "10", "0"])


@pytest.mark.slow
def test_a_database_s_fault_is_named_and_the_tap_is_saved_once_it_is_over(table, server):
    with closing(Database(sqlite_in(server.instance))) as other, other.writing():
        table.page.tap("[name=bid][value='2']")
        expect(table.page.get_by_role("alert")).to_contain_text("Not saved yet. The database is lo")
    assert_recorded_once(table, 2)
