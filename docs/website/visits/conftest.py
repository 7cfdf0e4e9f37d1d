import shutil

import pytest
from playwright.sync_api import expect, sync_playwright
from reader import PATIENCE, PHONE, SITE, served

expect.set_options(timeout=PATIENCE)


@pytest.fixture(scope="session")
def home():
    with served(SITE) as address:
        yield address


@pytest.fixture(scope="session")
def playwright():
    with sync_playwright() as started:
        yield started


@pytest.fixture(scope="session")
def browser(playwright):
    return playwright.chromium.launch(executable_path=shutil.which("chromium"))


@pytest.fixture
def page(browser, home):
    """A newcomer's phone. An error in a script, a missing file or an outside request fails."""
    context = browser.new_context(base_url=home, viewport=PHONE, has_touch=True)
    context.set_default_timeout(PATIENCE)
    faults = []

    def refuse(route):
        faults.append(f"asks for {route.request.url}")
        route.abort()

    context.route(lambda url: url.startswith("http") and not url.startswith(home), refuse)
    context.on("weberror", lambda error: faults.append(error.error.stack or error.error.message))
    context.on("response", lambda reply: reply.status < 400 or faults.append(f"lacks {reply.url}"))
    yield context.new_page()
    context.close()
    assert not faults
