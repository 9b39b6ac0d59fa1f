"""A short game, one with the server stopped, and the share page in WebKit."""

import io
import json
from urllib.request import urlopen

import pytest
import zxingcpp
from PIL import Image

from tests.browser.test_offline import IS_READY
from tests.browser.webkit import webkit  # noqa: F401 - a fixture

pytestmark = pytest.mark.slow


@pytest.fixture
def phone(webkit, server):  # noqa: F811
    """Ann and Ben's game of one hand of two cards, at its first bid."""
    webkit.driver.get(f"{server.url}/games/new")
    for box, name in zip(webkit.all("[name=player]"), ["Ann", "Ben"], strict=False):
        box.send_keys(name)
    webkit.click("#changes > summary")
    webkit.one("[name=cards]").clear()
    webkit.one("[name=cards]").send_keys("2")
    webkit.click(".start button")
    webkit.one(".script .pad")
    return webkit


def tap(phone, name, value):
    sequence = int(phone.one("#tap [name=sequence]").get_attribute("value"))
    key = phone.one(f".pad [name={name}][value='{value}']")
    is_on_top = """
        const { x, y, width, height } = arguments[0].getBoundingClientRect();
        return arguments[0].contains(document.elementFromPoint(x + width / 2, y + height / 2));"""
    phone.until(lambda: phone.driver.execute_script(is_on_top, key))
    key.click()
    phone.one(f"#tap [name=sequence][value='{sequence + 1}']")


def test_a_game_is_played_without_a_reload_and_the_forbidden_bid_is_struck_out(phone):
    phone.driver.execute_script("window.isTheSamePage = true")
    tap(phone, "bid", 2)
    forbidden = phone.one(".pad .forbidden")
    assert (forbidden.get_attribute("value"), forbidden.is_enabled()) == ("0", False)
    assert forbidden.value_of_css_property("text-decoration-line") == "line-through"
    assert phone.driver.execute_script("return document.body.scrollHeight <= innerHeight")
    tap(phone, "bid", 1)
    tap(phone, "tricks", 2)
    phone.one("#screen[data-over]")
    assert "Ann" in phone.one(".winner").text
    assert phone.driver.execute_script("return window.isTheSamePage")


def test_a_game_is_played_with_the_server_stopped_and_arrives_once(webkit, server):  # noqa: F811
    driver = webkit.driver
    driver.get(server.url)
    webkit.until(lambda: driver.execute_script(f"return Boolean(({IS_READY})())"))
    server.kill()
    driver.refresh()
    webkit.click(".script .start a")
    webkit.one("#cards").send_keys("2 2")
    for box, name in zip(webkit.all("[name=player]"), ["Ann", "Ben"], strict=False):
        box.send_keys(name)
    webkit.click("#start")
    for name, value in [("bid", 2), ("bid", 1), ("tricks", 2), ("bid", 0)]:
        tap(webkit, name, value)
    driver.refresh()
    for name, value in [("bid", 0), ("tricks", 0)]:
        tap(webkit, name, value)
    assert webkit.one(".winner h2").text == "Ann wins with 14"
    server.start()
    webkit.one("#sync[data-state=saved]")
    with urlopen(f"{driver.current_url}/sheet.json") as reply:
        assert json.load(reply)["totals"] == [14, 10]
    driver.get(server.url)
    assert len(webkit.all(".games li")) == 1


def test_the_share_page_shows_one_code_at_a_time_and_a_camera_can_read_it(phone):
    address = phone.driver.current_url
    phone.driver.get(f"{address}/share")
    [code] = zxingcpp.read_barcodes(Image.open(io.BytesIO(phone.driver.get_screenshot_as_png())))
    assert code.text == address
    phone.click("#pencil summary")
    phone.click("#pencil form button")
    assert "key=" in phone.one("#pencil input[readonly]").get_attribute("value")
    phone.click("#watch summary")
    assert [fold.get_attribute("id") for fold in phone.all("details[open]")] == ["watch"]
