"""WebKitGTK, the nearest thing to an iPhone on Linux. A test file imports the `webkit` fixture."""

import os
import shutil
import subprocess
from contextlib import contextmanager
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.common.exceptions import (
    ElementClickInterceptedException,
    StaleElementReferenceException,
)
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait
from selenium.webdriver.webkitgtk.service import Service

HOW_TO_GET_IT = "the WebKit tests need Linux, with Debian's webkit2gtk-driver and xvfb or the like"
PATIENCE_SECONDS = 30


class WebKit:
    """A window, with Selenium's own API at `driver`."""

    def __init__(self, driver):
        self.driver = driver

    def until(self, condition):
        """Waits for a true answer, and returns it. The page may be replaced meanwhile."""
        replaced = [StaleElementReferenceException]
        wait = WebDriverWait(self.driver, PATIENCE_SECONDS, 0.05, replaced)
        return wait.until(lambda _driver: condition())

    def all(self, selector):
        return self.driver.find_elements(By.CSS_SELECTOR, selector)

    def one(self, selector):
        return self.until(lambda: self.all(selector))[0]

    def click(self, selector):
        """Once nothing covers it, as when the page is still scrolling to a box just typed in."""
        not_yet = [StaleElementReferenceException, ElementClickInterceptedException]
        wait = WebDriverWait(self.driver, PATIENCE_SECONDS, 0.05, not_yet)
        wait.until(lambda _driver: self.one(selector).click() is None)


def find_browser():
    places = ["lib/*/webkit2gtk-*/MiniBrowser", "libexec/webkit2gtk-*/MiniBrowser"]
    return next((str(path) for place in places for path in Path("/usr").glob(place)), None)


@contextmanager
def virtual_display():
    """Xvfb chooses a free display, and prints its number once it is ready."""
    command = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1280x1024x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as xvfb:
        try:
            yield f":{int(xvfb.stdout.readline())}"
        finally:
            xvfb.terminate()


@pytest.fixture
def webkit(tmp_path):
    browser, driver_path = find_browser(), shutil.which("WebKitWebDriver")
    if not (browser and driver_path and shutil.which("Xvfb")):
        pytest.skip(HOW_TO_GET_IT)
    options = webdriver.WebKitGTKOptions()
    options.binary_location = browser
    options.add_argument("--automation")
    folders = {f"XDG_{kind}_HOME": str(tmp_path / kind) for kind in ("CACHE", "CONFIG", "DATA")}
    with virtual_display() as display:
        environment = os.environ | folders | {"DISPLAY": display, "GDK_BACKEND": "x11"}
        with webdriver.WebKitGTK(options, Service(driver_path, env=environment)) as driver:
            driver.set_window_size(390, 900)
            yield WebKit(driver)
