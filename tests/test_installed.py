"""A copy installed outside the checkout, alone and on a real Dask cluster."""

import json
import os
import site
import subprocess
import sys
import venv
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from tests.support.cluster import dask_cluster
from tests.support.runs import losses
from tests.support.server import ROOT, serving, wait_until
from tests.support.student import open_all
from tests.test_name_files import CLASS
from tests.test_pages import QUICK
from ventana.core import run
from ventana.core.settings import PAGES

ENV = {key: value for key, value in os.environ.items() if key != "PYTHONPATH"}


def install(source, folder):
    """A new environment that holds Ventana alone, and borrows the libraries of this one."""
    venv.create(folder)
    pip = [sys.executable, "-m", "pip", "--python", folder / "bin/python", "install", "-q"]
    subprocess.run([*pip, "--no-deps", source], check=True, cwd=folder, env=ENV)
    [packages] = folder.glob("lib/python*/site-packages")
    assert {path.name.split("-")[0] for path in packages.iterdir()} == {"ventana", "ventana_lab"}
    (packages / "libraries.pth").write_text("\n".join(site.getsitepackages()))
    return folder / "bin"


@pytest.fixture(scope="module")
def from_wheel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    subprocess.run([sys.executable, "-m", "build", "-q", "--wheel", "-o", folder, ROOT], check=True)
    return install(next(folder.glob("*.whl")), folder / "env")


@pytest.fixture(scope="module")
def from_git(tmp_path_factory):
    return install(f"git+{ROOT.as_uri()}", tmp_path_factory.mktemp("git") / "env")


@pytest.mark.parametrize("source", ["from_wheel", "from_git"])
def test_an_installed_copy_serves_every_page_with_the_theme(source, request, visit, tmp_path):
    command = [request.getfixturevalue(source) / "ventana"]
    with serving(command=command, cwd=tmp_path, env=ENV) as server:
        links = [f"{page}?{QUICK}".removeprefix("home") for page in PAGES]
        assert all(v.result and not v.errors for v in open_all(server, links).values())
        tab = visit("training", at=server)
        assert tab.evaluate("getComputedStyle(document.documentElement).fontSize") == "17px"
        assert tab.get_by_test_id("stSidebarNav").count() == 0


@pytest.fixture(scope="module")
def cluster(from_wheel):
    with dask_cluster(from_wheel / "python", cwd=from_wheel, env=ENV) as running:
        yield running


def test_the_command_gives_the_same_numbers_on_a_cluster(cluster, from_wheel, tmp_path):
    (file := tmp_path / "clase.txt").write_text("\n".join(CLASS), "utf-8")
    for link in ("training?steps=300", "sequences"):
        line = [from_wheel / "ventana", "run", link, "--names", file, "--scheduler", cluster[0]]
        printed = json.loads(subprocess.check_output(line, cwd=tmp_path, env=ENV))
        assert printed | {"seconds": 0} == run(link, names_file=file) | {"seconds": 0}


def test_pages_give_the_same_numbers_on_a_cluster_that_loses_a_worker(cluster, from_wheel):
    address, client, workers = cluster
    command = [from_wheel / "ventana", "--scheduler", address]
    with (
        serving(command=command, cwd=Path(from_wheel), env=ENV) as server,
        ThreadPoolExecutor() as pool,
    ):
        assert server.workers == []
        open_all(server, ["training?steps=10"])
        pending = pool.submit(open_all, server, ["training?steps=15000&lang=en"])
        pids = client.run(os.getpid)
        busy = wait_until(lambda: [at for at, tasks in client.processing().items() if tasks])
        next(worker for worker in workers if worker.pid == pids[busy[0]]).kill()
        assert not pending.done()
        [visit] = pending.result().values()
    assert f"{losses('steps=15000')['dev']:.3f}" in visit.text
