"""What a teacher waits for, in Chromium: python -m benchmarks.browser"""

from statistics import median
from time import perf_counter

from playwright.sync_api import Browser, Locator, Page

from benchmarks.timing import row
from tests.support.browser import PROJECTOR, RESULT, chromium, settle, slider
from tests.support.server import SHARED, Server, serving

CURVE = '[data-testid="stVegaLiteChart"] svg .mark-line path'

# From letting go of the slider, on the page's own clock: when the watched elements first change,
# when a new result comes, and whether they were ever missing.
STOPWATCH = """([watched, result]) => {
  const drawn = () => [...document.querySelectorAll(watched)].map(e => e.outerHTML).join();
  const figures = () => document.querySelector(result)?.textContent;
  const before = drawn(), old = figures();
  const times = window.times = {blank: false};
  window.observer?.disconnect();
  document.addEventListener("pointerup", () => {
    const began = performance.now();
    window.observer = new MutationObserver(() => {
      const seconds = (performance.now() - began) / 1000;
      times.blank ||= !document.querySelector(watched);
      if (!times.first && drawn() && drawn() != before) times.first = seconds;
      times.cleared ||= !figures();
      if (!times.result && figures() && (times.cleared || figures() != old)) times.result = seconds;
    });
    observer.observe(document.body, {subtree: true, childList: true, attributes: true,
                                     characterData: true});
  }, {once: true, capture: true});
}"""


def drag(tab: Page, thumb: Locator, pixels: int, watched: str, until: str) -> dict[str, float]:
    tab.set_default_timeout(10_000)
    box = thumb.locator("../..").bounding_box()  # the knob holds a hidden input
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    tab.mouse.move(x, y)
    tab.mouse.down()
    tab.mouse.move(x + pixels, y, steps=2)
    tab.wait_for_timeout(200)
    tab.evaluate(STOPWATCH, [watched, RESULT])
    tab.mouse.up()
    tab.wait_for_function(f"window.times.first && window.times.{until}", polling=100)
    settle(tab)
    return tab.evaluate("window.times")


def visit(browser: Browser, server: Server, link: str) -> Page:
    tab = browser.new_page(viewport=PROJECTOR)
    tab.goto(f"{server.url}/{link}")
    return settle(tab)


def report(what: str, moves: list[dict[str, float]], target: str) -> None:
    measured = f"first change {median(move['first'] for move in moves):.2f} s"
    if all("result" in move for move in moves):
        measured += f", result {median(move['result'] for move in moves):.2f} s"
    row(what, measured + ("; blank in between" * any(move["blank"] for move in moves)), target)


def sliders(browser: Browser, server: Server) -> None:
    """Each is dragged to a value that the server has not trained yet."""
    for link, key, pixels, watched, target in (
        ("training?m=6", "m", 16, CURVE, "0.15 s, result 1 s"),
        ("lr_finder?m=6", "m", 16, CURVE, ""),
        ("fixed_length?d1=8", "d1", 28, ".mark-symbol path", ""),
        ("sequences?d1=8", "d1", 28, ".v-table.grid", "result 1.5 s"),
        ("generate?count=20", "temperature", -25, ".v-chips", "0.15 s"),
        ("training?m=10", "rewind", -110, CURVE, "0.15 s"),
    ):
        moves = []
        for seed in range(2, 7):
            tab = visit(browser, server, f"{link}&seed={seed}")
            until = "first" if key == "rewind" else "result"
            moves.append(drag(tab, slider(tab, key), pixels, watched, until))
            tab.close()
        report(f"`/{link.partition('?')[0]}`, {key}", moves, target)


def real_reviews(browser: Browser, server: Server) -> None:
    tab = visit(browser, server, "sequences?section=own")
    began = perf_counter()
    tab.locator("input[type=file]").set_input_files(SHARED / "sentences/muchocine_resumenes.csv")
    tab.wait_for_url("**sentences=**")
    tab.wait_for_selector(RESULT, state="detached")
    tab.wait_for_selector(RESULT)
    row("The muchocine reviews, from upload to result", f"{perf_counter() - began:.1f} s", "10 s")
    tab.close()


def cold_start(browser: Browser) -> None:
    for link, selector, target in (("", RESULT, "3 s"), ("training", CURVE, "5 s")):
        times = []
        for _ in range(3):
            tab, began = browser.new_page(viewport=PROJECTOR), perf_counter()
            with serving() as server:
                tab.goto(f"{server.url}/{link}")
                tab.wait_for_selector(selector, state="attached")
                times.append(perf_counter() - began)
                tab.close()
        row(
            f"Cold start to {'first curve' if link else 'home page'}",
            f"{median(times):.1f} s",
            target,
        )


if __name__ == "__main__":
    with chromium() as browser:
        with serving() as server:
            sliders(browser, server)
            if SHARED.is_dir():
                real_reviews(browser, server)
        cold_start(browser)
