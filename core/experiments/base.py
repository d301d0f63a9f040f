"""What every experiment has in common: it starts a job, which advances a small piece at a time.

Streaming, pausing, fair shares and surviving a dead worker all come from that. A job owns its
random generators and never looks at a clock, so its numbers do not depend on who advances it.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from math import ceil
from typing import Generic, NamedTuple, TypeVar

from ventana.core.data.corpus import Corpus

Point = TypeVar("Point")  # what a job streams
Result = TypeVar("Result")  # what it ends with

PIECE = 4e8  # arithmetic operations in one piece: a few hundredths of a second


class Cost(NamedTuple):
    """Estimates, and the settings that drive each."""

    operations: float
    memory: float  # bytes
    operation_keys: tuple[str, ...]
    memory_keys: tuple[str, ...]


class Job(ABC, Generic[Point, Result]):
    """The state of an experiment under way. It travels between processes as a pickle."""

    result: Result | None = None
    progress: float = 0.0  # from 0 to 1

    @abstractmethod
    def advance(self) -> Iterable[Point]:
        """Do the next piece of work. The last piece sets `result`."""


class Experiment(ABC, Generic[Point, Result]):
    """A frozen dataclass of all that decides the result: equal experiments share one run."""

    @abstractmethod
    def start(self) -> Job[Point, Result]: ...

    @property
    @abstractmethod
    def cost(self) -> Cost: ...

    @property
    @abstractmethod
    def corpus(self) -> Corpus | None:
        """The data that it reads, unless it generates its own."""


def moments(steps: int, count: int) -> list[int]:
    """When to look at a run: closer together early, where it changes most."""
    return sorted({ceil(steps * i**2 / count**2) for i in range(count + 1)})


@contextmanager
def one_thread() -> Iterator[None]:
    """More threads would add in another order, and the same link must give the same numbers."""
    import torch

    threads = torch.get_num_threads()
    torch.set_num_threads(1)
    try:
        yield
    finally:
        torch.set_num_threads(threads)


def complete(experiment: Experiment[Point, Result]) -> tuple[list[Point], Result]:
    """Run an experiment from start to end in this process."""
    log: list[Point] = []
    with one_thread():
        job = experiment.start()
        while job.result is None:
            log += job.advance()
    return log, job.result
