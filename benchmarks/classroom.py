"""A class on one real server, over loopback: python -m benchmarks.classroom [LOAD ...]"""

import asyncio
import os
import sys
from contextlib import AsyncExitStack
from random import Random

import numpy as np
import psutil

from benchmarks.timing import row
from tests.support.cluster import dask_cluster
from tests.support.server import ROOT, Server, serving
from tests.support.student import Student, Visit, student

LARGEST = "training?m=64&h=1024&block=16&batch=1024&steps=700&optimizer=adamw"
PAGES = (
    *("training", "training", "lr_finder", "generate", "compare"),
    *("network", "fixed_length", "sequences", "dataset", "training"),
)
DIFFERENT = [f"training?seed={seed}" for seed in range(100, 130)]


async def at_once(server: Server, links: list[str], beside: str | None = None) -> list[Visit]:
    """Everyone is already on the home page, and then all open their links together."""
    async with AsyncExitStack() as stack:
        students = [await stack.enter_async_context(student(server)) for _ in links]
        for each in students:
            await each.open("")
        if beside:
            hog = await stack.enter_async_context(student(server))
            assert (await hog.open(beside, until="first_curve")).first_curve, "it was refused"
        return await asyncio.gather(*(s.open(x) for s, x in zip(students, links, strict=True)))


def measure(server: Server, links: list[str], beside: str | None = None) -> tuple[float, float]:
    """When 95 % of those whose page streams a chart had their first, and when all were done."""
    visits = asyncio.run(at_once(server, links, beside))
    assert all(visit.result and not visit.errors + visit.alerts for visit in visits), (
        server.log.read_text()
    )
    firsts = [visit.first_curve for visit in visits if visit.first_curve]
    return float(np.percentile(firsts, 95)), max(visit.done for visit in visits)


def warm(server: Server) -> None:
    measure(server, [f"{page}?seed=999" for page in PAGES])


def processor_seconds(processes: list[psutil.Process]) -> float:
    return sum(sum(process.cpu_times()[:2]) for process in processes)


def thirty_runs(server: Server, workers: list[psutil.Process], title: str, target: str) -> float:
    warm(server)
    web, work = processor_seconds([server.process]), processor_seconds(workers)
    first, done = measure(server, DIFFERENT)
    web, work = processor_seconds([server.process]) - web, processor_seconds(workers) - work
    row(title, f"first curve {first:.2f} s for 95 %, all done {done:.1f} s", target)
    row("… processor time for each", f"workers {work / 30:.2f} s, web process {web / 30:.3f} s")
    return done


def different() -> None:
    with serving() as server:
        done = thirty_runs(server, server.workers, "30 different default runs", "0.5 s")
    env = os.environ | {"PYTHONPATH": str(ROOT)}
    with serving(script=ROOT / "benchmarks/plain_app.py", env=env) as server:
        measure(server, ["?seed=999"])
        plain_first, plain_done = measure(server, [x.removeprefix("training") for x in DIFFERENT])
    plain = (
        f"first curve {plain_first:.1f} s, all done {plain_done:.0f} s: {plain_done / done:.1f}×"
    )
    row("… the plain app", plain, "10×")


def mixed() -> None:
    links = [f"{PAGES[i % len(PAGES)]}?seed={200 + i}" for i in range(59)]
    with serving() as server:
        warm(server)
        first, done = measure(server, links, beside=LARGEST)
    measured = f"no error; first curve {first:.2f} s for 95 %; the 59 done in {done:.0f} s"
    row("60 on mixed pages, one with the largest job", measured, "1.5 s")


def same() -> None:
    with serving() as server:
        warm(server)
        before = processor_seconds(server.workers)
        _, done = measure(server, ["training?seed=7"] * 30)
        work = processor_seconds(server.workers) - before
    row("30 open the teacher's link", f"all done in {done:.2f} s; {work:.2f} s of training", "2 s")


def on_dask() -> None:
    with (
        dask_cluster(sys.executable, cwd=ROOT) as (address, _, workers),
        serving("--scheduler", address) as server,
    ):
        thirty_runs(server, workers, "The same on a local Dask cluster", "")


def long_class() -> None:
    """30 students move a slider 100 times each. Two moves in three drag past their run."""

    async def ten_moves(visitor: Student, seed: int, random: Random) -> None:
        for _ in range(10):
            shape = f"m={random.randint(1, 32)}&h={random.randint(10, 400)}"
            link = f"training?{shape}&block={random.randint(1, 8)}&seed={seed}"
            if random.random() < 0.25:
                link = f"fixed_length?t_max={random.randint(1, 300)}&seed={seed}"
            until = random.choice(["done", "first_curve", "first_curve"])  # or dragged past
            assert not (await visitor.open(link, until)).errors

    async def whole_class(server: Server) -> list[float]:
        sizes, random = [], Random(0)
        async with AsyncExitStack() as stack:
            students = [await stack.enter_async_context(student(server)) for _ in range(30)]
            for _ in range(10):
                await asyncio.gather(*(ten_moves(s, i, random) for i, s in enumerate(students)))
                sizes.append(sum(process.memory_info().rss for process in server.family) / 1e9)
        return sizes

    with serving() as server:
        levels = ", ".join(f"{size:.2f}" for size in asyncio.run(whole_class(server)))
    row("3,000 moves: resident GB of all processes, after each 300", levels, "1.5 GB")


LOADS = {"different": different, "mixed": mixed, "same": same, "dask": on_dask, "long": long_class}

if __name__ == "__main__":
    for name in [name for name in sys.argv[1:] if name in LOADS] or LOADS:
        LOADS[name]()
