"""Where slices are computed: processes of this machine, or a Dask cluster."""

import gc
import os
import signal
from collections.abc import Callable
from concurrent.futures import BrokenExecutor
from contextlib import suppress
from importlib import import_module
from multiprocessing.synchronize import Semaphore
from threading import Lock, Thread, Timer
from typing import Any, Protocol, TypeVar, cast

import loky
import psutil
from loky.backend import get_context

from ventana.core.text import Problem

MOST_WORKERS = 6  # each holds its own torch; a class needs no more
CONNECTION_SECONDS = 5
PAUSE = 2.5  # seconds before the next worker loads torch: the browser needs a core to draw with
T = TypeVar("T")


class Workers(Protocol):
    slots: int  # how many slices to keep under way

    def call(self, function: Callable[..., T], *arguments: Any) -> T:
        """Raises `BrokenExecutor` if a worker died; the next call finds another."""

    def close(self) -> None: ...


class LocalWorkers:
    def __init__(self, count: int | None = None) -> None:
        self.count = count or min(loky.cpu_count(), MOST_WORKERS)
        self.slots = self.count + 1  # one waiting, so that no worker idles between slices
        self._lock = Lock()
        self._pool = self._start()

    def call(self, function: Callable[..., T], *arguments: Any) -> T:
        pool = self._pool
        try:
            return cast(T, pool.submit(function, *arguments).result())
        except BrokenExecutor:
            with self._lock:
                if self._pool is pool:  # the first to notice replaces it
                    self._pool = self._start()
            raise

    def close(self) -> None:
        self._pool.shutdown(kill_workers=True)

    def _start(self) -> Any:
        one_thread = {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}
        # Half of them load torch at a time, so that the first is ready sooner.
        turn = get_context().Semaphore(max(self.count // 2, 1))
        pool = loky.ProcessPoolExecutor(
            self.count, initializer=_settle_in, initargs=(os.getpid(), turn), env=one_thread
        )
        pool.submit(int)  # the first task starts the processes
        return pool


def _settle_in(server: int, turn: Semaphore) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the server's to handle
    Thread(target=_leave_with, args=(server,), daemon=True).start()
    # Pages come first: a curve that is computed but not drawn helps nobody.
    with suppress(psutil.AccessDenied):
        psutil.Process().nice(getattr(psutil, "BELOW_NORMAL_PRIORITY_CLASS", 10))
    turn.acquire()
    import_for_good("ventana.core.runs.slices", "ventana.core.experiments.learner")
    Timer(PAUSE, turn.release).start()


def import_for_good(*modules: str) -> None:
    """Torch makes many objects and no garbage, so the collector need never look at them."""
    gc.disable()
    for module in modules:
        import_module(module)
    gc.freeze()
    gc.enable()


def _leave_with(server: int) -> None:
    """Outlive no server, however it ends."""
    with suppress(psutil.NoSuchProcess):
        psutil.Process(server).wait()
    os._exit(0)


class DaskWorkers:
    def __init__(self, address: str) -> None:
        try:
            from distributed import Client
        except ImportError as error:
            raise Problem("runs.no_dask") from error
        try:
            self._client = Client(address, timeout=CONNECTION_SECONDS, set_as_default=False)
        except (OSError, ValueError) as error:
            raise Problem("runs.no_scheduler", address=address) from error
        try:
            self._client.wait_for_workers(1, timeout=CONNECTION_SECONDS)
            self._client.run(_load_ventana)
        except TimeoutError as error:
            self.close()
            raise Problem("runs.no_workers", address=address) from error
        except ImportError as error:
            self.close()
            raise Problem("runs.workers_without_ventana") from error
        self.slots = 2 * sum(self._client.nthreads().values())

    def call(self, function: Callable[..., T], *arguments: Any) -> T:
        """The scheduler itself sends a dead worker's task to another."""
        return self._client.submit(function, *arguments, pure=False).result()

    def close(self) -> None:
        self._client.close()


def _load_ventana() -> None:
    import_module("ventana.core.experiments.learner")
