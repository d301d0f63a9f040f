"""One cache of runs for all visitors, and the order in which workers advance them.

Equal experiments share a run. The visitor who has had least work goes next, and a run that nobody
watches gets no more slices but keeps its state, so it can go on later.
"""

import logging
import pickle
from collections import Counter, OrderedDict
from collections.abc import Iterator, Sequence
from concurrent.futures import BrokenExecutor
from contextlib import contextmanager
from itertools import islice
from threading import Condition, Event, Thread
from typing import Any, Generic

from ventana.core.data.corpus import MEGABYTE, SHELF
from ventana.core.experiments.base import Experiment, Point, Result
from ventana.core.runs.cap import check_cap
from ventana.core.runs.slices import Outcome, freeze, thaw, work
from ventana.core.runs.workers import Workers
from ventana.core.text import Problem

SLICE = 0.05  # seconds
CROWDED_SLICE = 0.1  # a crowd redraws less often, and gains from fewer round trips
LONGEST_SLICE = 0.4
QUIET = 8  # visitors
SENT_A_SECOND = 50 * MEGABYTE  # a large state earns a longer slice, or sending it would dominate
AT_ONCE = 6  # of one visitor's runs; the rest of a sweep waits its turn
ATTEMPTS = 4  # at one slice, if its worker keeps dying
CACHE = 96 * MEGABYTE


class Run(Generic[Point, Result]):
    """What is known of an experiment so far."""

    def __init__(self, experiment: Experiment[Point, Result]) -> None:
        self.experiment = experiment
        self.operations = experiment.cost.operations
        self.state = freeze(experiment)
        self.log: list[Point] = []
        self.result: Result | None = None
        self.failure: Exception | None = None
        self.progress = 0.0
        self.seconds = 0.0  # of a worker's time
        self.busy = False
        self._news_bytes = 0

    @property
    def over(self) -> bool:
        return self.result is not None or self.failure is not None

    @property
    def final(self) -> Result:
        assert self.result is not None, "the run is still going"
        return self.result

    @property
    def nbytes(self) -> int:
        return len(self.state) + self._news_bytes + 256 * len(self.log) + 8192

    def job(self) -> Any:
        """A copy of the job as it stands, or None before its first slice and after its last."""
        if corpus := self.experiment.corpus:
            SHELF.put(corpus)
        started, state = self.seconds > 0, self.state
        return thaw(state) if started and state else None

    def record(self, outcome: Outcome) -> None:
        points, result = pickle.loads(outcome.news)
        self.log = self.log + points  # a new list: pages read the old one without a lock
        self.state, self.result = outcome.state, result
        self.progress = 1.0 if self.over else outcome.progress
        self.seconds += outcome.seconds
        self._news_bytes += len(outcome.news)


class Watch:
    """One visitor's interest in some runs."""

    def __init__(self, runs: Sequence[Run[Any, Any]]) -> None:
        self.runs = runs
        self.served = 0.0
        self._news = Event()

    @property
    def over(self) -> bool:
        if failed := next((run for run in self.runs if run.failure), None):
            raise Problem("runs.failed") from failed.failure
        return all(run.over for run in self.runs)

    @property
    def progress(self) -> float:
        done = sum(run.progress * run.operations for run in self.runs)
        return done / sum(run.operations for run in self.runs)

    def wait(self, seconds: float | None = None) -> bool:
        """True as soon as any of the runs has moved; False if none did in that time."""
        moved = self._news.wait(seconds)
        self._news.clear()
        return moved

    def next_run(self) -> Run[Any, Any] | None:
        going = islice((run for run in self.runs if not run.over), AT_ONCE)
        return min((r for r in going if not r.busy), key=lambda r: r.seconds, default=None)

    def credit(self, run: Run[Any, Any], seconds: float) -> None:
        if run in self.runs:
            self.served += seconds
            self._news.set()


class Lab:
    def __init__(self, workers: Workers, cap: float = 1.0, cache: int = CACHE) -> None:
        self._workers, self._cap, self._cache = workers, cap, cache
        self._runs: OrderedDict[Experiment[Any, Any], Run[Any, Any]] = OrderedDict()
        self._watches: list[Watch] = []
        self._changed = Condition()
        self._open = True
        for _ in range(workers.slots):
            Thread(target=self._drive, name="ventana-slices", daemon=True).start()

    @property
    def visitors(self) -> int:
        """How many are waiting for a run now."""
        return len(self._watches)

    def run(self, experiment: Experiment[Point, Result]) -> Run[Point, Result]:
        """The experiment's run, new or not. It advances only while it is watched."""
        check_cap(experiment, self._cap)
        with self._changed:
            run = self._runs.pop(experiment, None)
            self._runs[experiment] = run = Run(experiment) if run is None or run.failure else run
            return run

    @contextmanager
    def watch(self, *runs: Run[Any, Any]) -> Iterator[Watch]:
        watch = Watch(runs)
        with self._changed:
            self._watches.append(watch)
            self._changed.notify_all()
        try:
            yield watch
        finally:
            with self._changed:
                self._watches.remove(watch)
                self._forget_oldest()

    def finish(self, *runs: Run[Any, Any]) -> None:
        with self.watch(*runs) as watch:
            while not watch.over:
                watch.wait()

    def close(self) -> None:
        with self._changed:
            self._open = False
            self._changed.notify_all()
        self._workers.close()

    def _drive(self) -> None:
        """Keep one slice under way for as long as there is work."""
        while run := self._claim():
            before = run.seconds
            try:
                run.record(self._advance(run))
            except Exception as failure:
                run.failure = failure
                if self._open:
                    logging.exception("A run failed: %s", run.experiment)
            with self._changed:
                run.busy = False
                for watch in self._watches:
                    watch.credit(run, run.seconds - before)

    def _claim(self) -> Run[Any, Any] | None:
        with self._changed:
            while self._open:
                for watch in sorted(self._watches, key=lambda watch: watch.served):
                    if run := watch.next_run():
                        run.busy = True
                        watch.served += 0.001  # so newcomers go before this visitor's other runs
                        return run
                self._changed.wait()
        return None

    def _advance(self, run: Run[Any, Any]) -> Outcome:
        """One slice. Its state is still here, so a worker's death costs only that slice."""
        length = SLICE if self.visitors <= QUIET else CROWDED_SLICE
        length = min(length + len(run.state) / SENT_A_SECOND, LONGEST_SLICE)
        seconds = length if run.seconds else 0.0  # the first curve should not wait
        corpus = None
        for _ in range(ATTEMPTS):
            if not self._open:
                break
            try:
                if outcome := self._workers.call(work, run.state, seconds, corpus):
                    return outcome
            except BrokenExecutor:
                logging.warning("A worker died; its slice goes to another.")
            corpus = run.experiment.corpus
        raise BrokenExecutor("no worker could finish the slice")

    def _forget_oldest(self) -> None:
        users = Counter(experiment.corpus for experiment in self._runs)  # runs that hold each list
        held = sum(run.nbytes for run in self._runs.values())
        held += sum(corpus.nbytes for corpus in users if corpus)
        watched = {run for watch in self._watches for run in watch.runs}
        for experiment, run in list(self._runs.items())[:-1]:
            if held <= self._cache:
                break
            if run not in watched:
                held -= self._runs.pop(experiment).nbytes
                users[corpus := experiment.corpus] -= 1
                if corpus and not users[corpus]:
                    held -= corpus.nbytes
