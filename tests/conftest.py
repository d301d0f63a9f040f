import os

import pytest
from hypothesis import settings

from tests.support.browser import CHROMIUM, PROJECTOR, chromium, settle
from tests.support.server import SHARED, serving

# The lesson's list is read where it lies, and the user's own cache is never touched.
os.environ["VENTANA_CACHE"] = str(SHARED / "lesson")

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")


def unavailable(reason):
    (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


@pytest.fixture(scope="session")
def shared():
    if not SHARED.is_dir():
        unavailable("the real files in ../shared/data are absent")
    return SHARED


@pytest.fixture(scope="session")
def server():
    with serving() as running:
        yield running


@pytest.fixture(scope="module")
def browser():
    if CHROMIUM is None:
        unavailable("no Chromium on PATH, and CHROMIUM is not set")
    with chromium() as launched:
        yield launched


@pytest.fixture
def visit(browser, server):
    """Opens a link in a new browser profile."""
    contexts, errors = [], []

    def open_link(link, locale="en-GB", at=server, viewport=PROJECTOR, wait=True):
        contexts.append(browser.new_context(locale=locale, viewport=viewport))
        tab = contexts[-1].new_page()
        tab.on("pageerror", errors.append)
        tab.goto(f"{at.url}/{link}")
        return settle(tab) if wait else tab

    yield open_link
    for context in contexts:
        context.close()
    assert errors == []  # such as a chart that Vega could not draw
