"""Large lists, refusals, and every page's command: python -m benchmarks.lists"""

import io
import subprocess
import tempfile
from contextlib import suppress
from functools import partial
from pathlib import Path
from random import Random
from time import perf_counter

import openpyxl

from benchmarks.timing import race, row, seconds
from tests.support.browser import PROJECTOR, RESULT, chromium, settle
from tests.support.server import ROOT, VENTANA, serving
from tests.test_name_files import BAD_FILES
from ventana.core import Problem
from ventana.core.data.files.names import read_names
from ventana.core.data.name_lists import name_list
from ventana.core.settings import PAGES

SIZES = (20_000, 200_000)


def table(size: int) -> list[tuple[object, ...]]:
    """Distinct names, each half of one real name and half of another."""
    random, real, names = Random(size), name_list("spain").lines, {}
    while len(names) < size:
        names[random.choice(real)[:4] + random.choice(real)[-5:]] = None
    return [("Orden", "Nombre", "Veces"), *((i, name.upper(), 7) for i, name in enumerate(names))]


def as_csv(size: int) -> bytes:
    return "\r\n".join(";".join(map(str, cells)) for cells in table(size)).encode("cp1252")


def as_xlsx(size: int) -> bytes:
    book, file = openpyxl.Workbook(write_only=True), io.BytesIO()
    sheet = book.create_sheet()
    for cells in table(size):
        sheet.append(cells)
    book.save(file)
    return file.getvalue()


def loading() -> None:
    for write in (as_csv, as_xlsx):
        small, large = race(*(partial(read_names, write(size)) for size in SIZES))
        measured = f"{small:.2f} s and {large:.2f} s: {large / small:.0f}×"
        row(f"Reading 20,000 and 200,000 names, {write.__name__[3:]}", measured, "2 s, 10×")


def refusing() -> None:
    def refuse(raw: bytes) -> None:
        with suppress(Problem):
            read_names(raw)

    files = [make() for make in BAD_FILES.values()]
    files += [
        b"maria\n" * 4_000_000,
        b"ana," * 6_000_000,
        b'["ana",' + b'"eva",' * 4_000_000 + b'"x"]',
    ]
    row(
        "The slowest refusal", f"{max(seconds(partial(refuse, raw)) for raw in files):.2f} s", "1 s"
    )


def in_the_browser(folder: Path) -> None:
    with serving() as server, chromium() as browser:
        tab = browser.new_page(viewport=PROJECTOR)
        tab.goto(f"{server.url}/training")
        for size in SIZES:
            settle(tab).goto(f"{server.url}/dataset?section=own")
            (file := folder / f"{size}.csv").write_bytes(as_csv(size))
            settle(tab)
            began = perf_counter()
            tab.locator("input[type=file]").set_input_files(file)
            tab.get_by_text(f"Read {size:,} names").wait_for()
            loaded = perf_counter() - began
            link = settle(tab).get_by_role("link", name="Train")
            began = perf_counter()
            link.click()
            tab.wait_for_selector(".mark-line path", state="attached")
            curve = perf_counter() - began
            tab.wait_for_selector(RESULT)
            times = (
                f"upload {loaded:.1f} s, curve {curve:.1f} s, result {perf_counter() - began:.1f} s"
            )
            peak = max(peak_gigabytes(process.pid) for process in server.family)
            row(
                f"{size:,} names in Chromium", f"{times}; {peak:.2f} GB", "2 s, 3 s; 1 GB a process"
            )


def peak_gigabytes(pid: int) -> float:
    status = Path(f"/proc/{pid}/status").read_text()
    return int(status.partition("VmHWM:")[2].split()[0]) / 1e6


def commands() -> None:
    def call(*arguments: str) -> float:
        line = [*VENTANA, *arguments]
        return seconds(partial(subprocess.run, line, cwd=ROOT, check=True, capture_output=True))

    times = {page: call("run", page) for page in list(PAGES)[1:]} | {"--help": call("--help")}
    row("`ventana run PAGE`, with start-up", ", ".join(f"{k} {t:.1f} s" for k, t in times.items()))


if __name__ == "__main__":
    loading()
    refusing()
    with tempfile.TemporaryDirectory() as temporary:
        in_the_browser(Path(temporary))
    commands()
