"""Starting, stopping and faults, each on a server of its own."""

import os
import signal
import time

import psutil
import pytest
from playwright.sync_api import expect

from tests.support.browser import RESULT, settle, slider
from tests.support.runs import losses
from tests.support.server import ROOT, serving, wait_until
from tests.support.student import apart, open_all, student
from tests.test_name_files import CLASS
from ventana.core.ui.serving import network_addresses

ENDLESS = "training?steps=200000"


def listening(server):
    sockets = [c for process in server.family for c in process.net_connections()]
    return {c.laddr.ip for c in sockets if c.status == psutil.CONN_LISTEN}


def working(server):
    def used():
        return sum(sum(worker.cpu_times()[:2]) for worker in server.workers)

    before = used()
    time.sleep(0.5)
    return used() - before > 0.1


async def glance(server, link):
    async with student(server) as visitor:
        await visitor.open(link, until="first_curve")
        return working(server)


@pytest.mark.parametrize("script", [None, ROOT / "streamlit_app.py"])
def test_a_fresh_server_listens_on_loopback_and_opens_a_deep_link(script, visit):
    with serving(script=script) as server:
        tab = visit("training?m=2&lang=es", at=server)
        expect(slider(tab, "m")).to_have_value("2")
        expect(tab.locator(RESULT)).to_contain_text(f"{losses('m=2')['dev']:.3f}".replace(".", ","))
        assert listening(server) == {"127.0.0.1"}


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGKILL])
def test_no_process_outlives_the_server(how, browser):
    with serving() as server:
        tab = browser.new_page()
        tab.goto(f"{server.url}/{ENDLESS}")
        tab.get_by_role("button", name="Stop").wait_for()
        family = server.family
        assert len(server.workers) >= 1
        # Ctrl-C reaches the whole group, as in a terminal.
        (os.killpg if how == signal.SIGINT else os.kill)(server.process.pid, how)
        server.process.wait(20)
        wait_until(lambda: not any(map(alive, family)), seconds=20)
        assert "Traceback" not in server.log.read_text()
        tab.close()


def alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def test_a_closed_tab_frees_its_work_and_a_killed_worker_is_replaced():
    with serving() as server:
        assert apart(glance(server, ENDLESS))
        wait_until(lambda: not working(server), seconds=5)
        server.workers[0].kill()
        [visit] = open_all(server, ["training?seed=8&lang=en"]).values()
        assert f"{losses('seed=8')['dev']:.3f}" in visit.text


def test_a_dropped_connection_loses_no_run(visit):
    tab = visit("", wait=False)
    tab.add_init_script(
        "const Real = WebSocket; window.sockets = [];"
        "WebSocket = class extends Real { constructor(...a) { super(...a); sockets.push(this) } }"
    )
    tab.goto(f"{tab.url}training?steps=15000&seed=43")
    tab.get_by_role("button", name="Stop").wait_for()
    tab.evaluate("sockets.at(-1).close()")
    expect(tab.locator(RESULT)).to_contain_text(f"{losses('steps=15000&seed=43')['dev']:.3f}")
    assert tab.evaluate("sockets.length") > 1


def test_a_classroom_shows_its_address_and_uses_the_teachers_list(visit, tmp_path):
    (file := tmp_path / "clase.txt").write_text("\n".join(CLASS), "utf-8")
    with serving("--classroom", "--names", file) as server:
        address = f"http://{network_addresses()[0]}:{server.port}"
        assert address in server.log.read_text()
        assert listening(server) == {"0.0.0.0"}
        tab = visit("", at=server)
        expect(tab.locator("pre")).to_contain_text(address)
        expect(tab.get_by_alt_text("QR code")).to_be_visible()
        tab.get_by_role("link", name="Data").click()
        expect(settle(tab).locator(RESULT)).to_contain_text("12 names")
        assert "names=" in tab.url  # so that the link means this list on any server


def test_offline_the_lessons_preset_is_offered_on_the_shipped_list(visit, tmp_path):
    with serving(env=os.environ | {"VENTANA_CACHE": str(tmp_path)}) as server:
        tab = visit("training?preset=lesson&steps=100", at=server)
        expect(tab.get_by_role("alert")).to_contain_text(str(tmp_path))
        expect(tab.get_by_role("button", name="Download")).to_be_visible()
        tab.get_by_role("button", name="Spain").click()
        expect(tab.locator(RESULT)).to_contain_text("N(0, 1)")
