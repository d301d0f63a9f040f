"""A class on one real server, over loopback: python -m benchmarks.classroom [LOAD ...]"""

import asyncio
import os
import sys
from contextlib import AsyncExitStack
from random import Random
from time import perf_counter, sleep

import numpy as np

from benchmarks.timing import row
from tests.support.server import ROOT, Server, serving
from tests.support.student import Visit, student

LARGEST = "training?m=64&h=1024&block=16&batch=1024&steps=700&optimizer=adamw"
PAGES = (
    *("training", "training", "lr_finder", "generate", "compare"),
    *("network", "fixed_length", "sequences", "dataset", "training"),
)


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


def worker_seconds(server: Server) -> float:
    return sum(sum(worker.cpu_times()[:2]) for worker in server.workers)


def different() -> None:
    links = [f"training?seed={seed}" for seed in range(100, 130)]
    with serving() as server:
        warm(server)
        web, work = sum(server.process.cpu_times()[:2]), worker_seconds(server)
        first, done = measure(server, links)
        web, work = sum(server.process.cpu_times()[:2]) - web, worker_seconds(server) - work
    row("30 different default runs: first curve, 95 %", f"{first:.2f} s", "0.5 s")
    row("… processor time for each", f"workers {work / 30:.2f} s, web process {web / 30:.3f} s")
    row("… all done", f"{done:.1f} s")
    if "--alone" in sys.argv:
        return
    env = os.environ | {"PYTHONPATH": str(ROOT)}
    with serving(script=ROOT / "benchmarks/plain_app.py", env=env) as server:
        measure(server, ["?seed=999"])
        plain_first, plain_done = measure(server, [x.removeprefix("training") for x in links])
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
        before = worker_seconds(server)
        _, done = measure(server, ["training?seed=7"] * 30)
        work = worker_seconds(server) - before
    row("30 open the teacher's link", f"all done in {done:.2f} s; {work:.2f} s of training", "2 s")


def long_class() -> None:
    async def moves(server: Server, seed: int) -> None:
        random = Random(seed)
        async with student(server) as visitor:
            for _ in range(10):
                shape = f"m={random.randint(1, 32)}&h={random.randint(10, 400)}"
                link = f"training?{shape}&block={random.randint(1, 8)}&seed={seed}"
                if random.random() < 0.25:
                    link = f"fixed_length?t_max={random.randint(1, 300)}&seed={seed}"
                # Two moves in three are dragged past.
                until = "done" if random.random() < 1 / 3 else "first_curve"
                assert not (await visitor.open(link, until)).errors

    async def round_of_300(server: Server, number: int) -> None:
        await asyncio.gather(*(moves(server, 30 * number + i) for i in range(30)))

    with serving() as server:
        sizes, began = [], perf_counter()
        for number in range(10):
            asyncio.run(round_of_300(server, number))
            sleep(0.5)
            sizes.append(sum(process.memory_info().rss for process in server.family) / 1e9)
    levels = ", ".join(f"{size:.2f}" for size in sizes)
    row(f"3,000 moves in {perf_counter() - began:.0f} s: GB after each 300", levels, "1.5 GB")


LOADS = {"different": different, "mixed": mixed, "same": same, "long": long_class}

if __name__ == "__main__":
    for name in [name for name in sys.argv[1:] if name in LOADS] or LOADS:
        LOADS[name]()
