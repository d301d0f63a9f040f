"""The trainer beside the lesson's loop: python -m benchmarks.trainer"""

from collections import deque
from functools import partial

import torch

from benchmarks.plain import plain_run
from benchmarks.timing import race, row, seconds
from ventana.core.data.name_lists import lesson_path
from ventana.core.experiments.base import complete
from ventana.core.experiments.baselines import Baselines
from ventana.core.experiments.training import Training
from ventana.core.runs.lab import Lab
from ventana.core.runs.workers import LocalWorkers
from ventana.core.settings import read_link

NAMES = "lesson" if lesson_path().is_file() else "spain"
SHAPES = ("m=2&h=100", "m=5&h=50&block=2", "m=16&h=300&block=5", "m=24&h=400&block=8")
CORES = torch.get_num_threads()


def training(query: str, curves: bool = False) -> Training:
    return Training.of(read_link(f"training?{query}", names=NAMES).settings, curves)


def plain(run: Training, threads: int) -> None:
    torch.set_num_threads(threads)
    [(_, loss_on)] = deque(plain_run(run), maxlen=1)
    with torch.no_grad():
        for windows in run.split.dataset.windows.values():
            loss_on(*map(torch.from_numpy, windows.cut(run.recipe.net.block)))


def against_the_loop(query: str, target: str) -> float:
    run = training(query)
    ours, one, default = race(
        *(partial(complete, run), *(partial(plain, run, n) for n in (1, CORES)))
    )
    ratios = f"{one / ours:.1f}× the loop on one thread, {default / ours:.1f}× on torch's {CORES}"
    row(f"`{query}`", f"{ours:.2f} s: {ratios}", target)
    return min(one, default)


def sweep() -> None:
    runs = [training(f"retry={retry}") for retry in range(16)]
    lab = Lab(LocalWorkers())
    lab.finish(*(lab.run(training(f"retry={retry}")) for retry in range(80, 100)))  # workers start
    ours = seconds(lambda: lab.finish(*map(lab.run, runs)))
    lab.close()
    loop = seconds(lambda: [plain(run, 1) for run in runs])
    row("16 default runs on the workers", f"{ours:.1f} s: {loop / ours:.1f}× the loop", "5×")


def main() -> None:
    print(f"On the list `{NAMES}`. Both sides end with the losses over all three splits.")
    loop = against_the_loop("preset=lesson", "3×")
    for shape in SHAPES:
        against_the_loop(shape, "2×")
    [drawn] = race(partial(complete, training("preset=lesson", curves=True)))
    row("`preset=lesson` with the page's curves", f"{drawn:.2f} s: {loop / drawn:.1f}× the loop")

    default, lesson = training("", curves=True), training("preset=lesson&repeats=drop")
    [time] = race(partial(complete, default))
    ours, theirs = (complete(run)[1].final.loss["dev"] for run in (default, lesson))
    measured = f"dev {ours:.3f} against {theirs:.3f}, in 1/{loop / time:.0f} of the loop's time"
    row("The default against the lesson's recipe", measured, "lower, in 1/10")
    sweep()

    best, ends = training("preset=best", curves=True), []
    time = seconds(lambda: ends.append(complete(best)[1].final.loss))
    marks = complete(Baselines(best.split))[1]
    dev, test = marks.counts - ends[0]["dev"], marks.counts_test - ends[0]["test"]
    measured = f"ahead by {dev:.3f} on dev and {test:.3f} on test, in {time:.1f} s"
    row("`preset=best` against Kneser–Ney", measured, "0.03, in 20 s")


if __name__ == "__main__":
    main()
