import pytest
from playwright.sync_api import expect

from tests.browser.table import SMALL_PHONE
from tests.browser.test_layout import LONG_NAMES, assert_accessible


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_the_scorebooks_pages_are_accessible_and_fit_a_small_phone(open_phone, scheme):
    table = open_phone(SMALL_PHONE, color_scheme=scheme).start(LONG_NAMES[:3], cards="2")
    table.bid(2, 1, 0)
    table.take(2)
    player = f"stats?player={LONG_NAMES[0]}"
    for path in (
        "history",
        "history/deleted",
        "stats",
        player,
        "players",
        "scorebook/erase",
        "games/new",
    ):
        table.page.goto(f"{table.site}/{path}")
        assert_accessible(table.page)
        assert table.page.evaluate("document.documentElement.scrollWidth") == SMALL_PHONE["width"]


def test_chips_seat_the_regulars_in_the_order_tapped(open_phone, script):
    table = open_phone(java_script_enabled=script).start()
    table.page.goto(f"{table.site}/games/new")
    for name in ("Dan", "Ann", "Cat"):
        table.page.get_by_role("button", name=name).tap()
        expect(table.page.get_by_role("button", name=name)).to_be_disabled()
    table.page.get_by_role("button", name="Start").tap()
    expect(table.page.locator(".name")).to_have_text(["Dan", "Ann", "Cat"])
