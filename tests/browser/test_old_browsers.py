"""Older browsers, imitated by taking from Chromium what they lack."""

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.slow

TV = {"width": 1920, "height": 1080}
LETTER_SIZE = "parseFloat(getComputedStyle(document.documentElement).fontSize)"


def break_the_module(page):
    page.route("**/watch.js", lambda route: route.fulfill(body="?", content_type="text/javascript"))


def take_array_at(page):
    page.add_init_script("delete Array.prototype.at")


def rewrite_styles(page, known, unknown):
    def rewrite(route):
        route.fulfill(body=route.fetch().text().replace(known, unknown), content_type="text/css")

    page.route("**/style.css", rewrite)


@pytest.fixture
def tv(browser):
    """Not from `open_phone`, where a script's error fails the test."""
    with browser.new_context(viewport=TV, service_workers="block") as context:
        yield context.new_page()


@pytest.mark.parametrize("age", [break_the_module, take_array_at])
@pytest.mark.parametrize("path", ["", "/sheet"])
def test_a_watcher_s_page_refreshes_where_the_modules_cannot_run(open_phone, tv, age, path):
    table = open_phone().start(cards="5")
    age(tv)
    tv.goto(table.address + path)
    for revision in ("1", "2"):
        table.bid(1)
        expect(tv.locator("#screen")).to_have_attribute("data-revision", revision)
    assert not tv.locator("html.script").count()


def test_an_old_browser_keeps_its_page_through_a_lost_connection(open_phone, tv):
    table = open_phone().start(cards="5")
    break_the_module(tv)
    tv.goto(table.address)
    with tv.expect_event("requestfailed"):
        tv.context.set_offline(True)
    table.bid(1)
    expect(tv.locator("#question")).to_contain_text("Ann")
    tv.context.set_offline(False)
    expect(tv.locator("#question")).to_contain_text("Ben bids")


def test_the_fallback_stands_down_where_the_modules_run(open_phone, tv):
    table = open_phone().start(cards="5")
    tv.clock.install()
    tv.add_init_script("XMLHttpRequest.prototype.send = () => { window.hasAsked = true }")
    tv.goto(table.address)
    tv.clock.run_for(10_000)
    assert not tv.evaluate("window.hasAsked")


def test_a_browser_that_reads_the_modules_but_lacks_array_at_still_keeps_score(open_phone):
    table = open_phone()
    take_array_at(table.page)
    table.has_script = False
    table.start(cards="5").bid(1, 2)
    assert not table.page.locator("html.script").count()
    expect(table.page.locator("#question")).to_contain_text("Cat")


@pytest.mark.parametrize(("known", "unknown"), [("dvh", "xvh"), (":has(", ":lacks(")])
def test_the_table_fills_the_window_without_dvh_or_has(open_phone, known, unknown):
    table = open_phone(service_workers="block")
    rewrite_styles(table.page, known, unknown)
    table.start(cards="5")
    assert table.page.locator("#screen").bounding_box()["height"] == 844


def test_a_tv_without_has_still_gets_large_letters(open_phone, tv):
    break_the_module(tv)
    rewrite_styles(tv, ":has(", ":lacks(")
    table = open_phone().start()
    tv.goto(table.address)
    assert tv.evaluate(LETTER_SIZE) > 30
    table.end()
    table.wait_until_saved()
    tv.wait_for_selector("html.scoreboard .winner")
    assert tv.evaluate(LETTER_SIZE) > 30


def test_one_code_shows_at_a_time_where_details_ignores_its_name(open_phone):
    table = open_phone().start()
    table.page.goto(f"{table.address}/share")
    table.page.eval_on_selector_all("details", "folds => folds.forEach((f) => (f.name = f.id))")
    table.page.click("#pencil summary")
    expect(table.page.locator("details[open]")).to_have_id("pencil")
