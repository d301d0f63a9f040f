"""Chromium, and the few things that a visitor does in it."""

import os
import shutil
from contextlib import contextmanager

from playwright.sync_api import sync_playwright

CHROMIUM = os.environ.get("CHROMIUM") or next(
    filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None
)
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
PROJECTOR = {"width": 1280, "height": 720}
PHONE = {"width": 390, "height": 844}
RESULT = ".st-key-result"
IDLE = '[data-testid="stApp"][data-test-script-state="notRunning"]'


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET)
        yield browser
        browser.close()


def settle(tab):
    """Wait until the page has drawn itself and has stayed still for a moment."""
    for _ in range(2):
        tab.wait_for_selector(f"{IDLE} h1", timeout=90_000)
        tab.wait_for_timeout(250)
    tab.wait_for_selector(f"{IDLE} h1", timeout=90_000)
    return tab


def slider(tab, key):
    return tab.locator(f'[class*="st-key-setting-{key}-"], .st-key-{key}').get_by_role("slider")
