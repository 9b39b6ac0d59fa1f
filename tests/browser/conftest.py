import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser import chromium
from tests.browser.table import PHONE, Table

expect.set_options(timeout=15_000)


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        if not chromium.find(playwright):
            pytest.skip(chromium.HOW_TO_GET_ONE)
        launched = chromium.launch(playwright)
        yield launched
        launched.close()


@pytest.fixture
def open_phone(browser, server):
    """Each call is another person's phone. A script's error fails the test."""
    contexts, errors = [], []

    def open_one(viewport=PHONE, **options):
        contexts.append(browser.new_context(viewport=viewport, has_touch=True, **options))
        page = contexts[-1].new_page()
        page.set_default_timeout(15_000)
        page.on("pageerror", lambda error: errors.append(error))
        return Table(page, server.url)

    yield open_one
    for context in contexts:
        context.close()
    assert errors == []


@pytest.fixture(params=[True, False], ids=["script", "no-script"])
def script(request):
    return request.param
