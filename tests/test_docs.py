"""The manual and the guides say what the product does."""

import re

import pytest
from playwright.sync_api import expect

from scripts.make_settings_page import PAGE, settings_page
from tests.support.browser import RESULT
from tests.support.server import ROOT

GUIDES = {name: (ROOT / "docs" / name).read_text("utf-8") for name in ("guia.md", "guide.md")}
PAGES = [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")]


def claims(guide):
    """Each link, and the words in bold between it and the next."""
    _, *pieces = re.split(r"\(http://localhost:8501/(\S+)\)", guide)
    pairs = zip(pieces[::2], pieces[1::2], strict=True)
    return [(link, re.findall(r"\*\*(.+?)\*\*", text)) for link, text in pairs]


@pytest.mark.parametrize(("link", "quotes"), [c for g in GUIDES.values() for c in claims(g)])
def test_a_link_in_the_guide_shows_what_the_guide_quotes(visit, link, quotes):
    tab = visit(link)
    if "ask=open" in link:
        tab.get_by_role("textbox").fill("0.5")
        tab.keyboard.press("Enter")
    elif "ask=" in link:
        tab.get_by_test_id("stBaseButton-secondary").first.click()
    assert quotes
    for quote in quotes:
        expect(tab.locator(RESULT)).to_contain_text(quote, timeout=60_000)


def test_both_guides_follow_the_same_links_for_ninety_minutes():
    spanish, english = ([link[:-2] for link, _ in claims(g)] for g in GUIDES.values())
    assert spanish == english
    assert all(re.findall(r"–(\d+) min", guide)[-1] == "90" for guide in GUIDES.values())


def test_the_settings_page_is_what_the_declarations_generate():
    assert PAGE.read_text("utf-8") == settings_page()


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_files_that_the_docs_link_to_exist(page):
    targets = re.findall(r"\]\((?!http)([^)#]+)", page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_the_notebook_example_runs():
    [code] = re.findall(
        r"```python\n(.*?)```", (ROOT / "docs/notebooks.md").read_text("utf-8"), re.S
    )
    exec(code, scope := {})
    assert scope["model"].loss["dev"] < 2.6
