"""A worker's whole duty: take a job's state, advance it for a moment, and hand it back."""

import io
import pickle
from time import perf_counter
from typing import Any, NamedTuple

from ventana.core.data.corpus import SHELF, Corpus
from ventana.core.experiments.base import Experiment, Job, one_thread


class Outcome(NamedTuple):
    state: bytes  # empty once there is a result
    news: bytes  # pickled: the points since the last slice, and the result or None
    progress: float
    seconds: float


@one_thread()
def work(state: bytes, seconds: float, corpus: Corpus | None = None) -> Outcome | None:
    """Advance for about `seconds`. None asks for the same slice again, with its corpus."""
    began = perf_counter()
    if corpus is not None:
        SHELF.put(corpus)
    try:
        job = thaw(state)
    except _NotOnTheShelf:
        return None
    if isinstance(job, Experiment):
        job = job.start()
    points = list(job.advance())
    while job.result is None and perf_counter() - began < seconds:
        points += job.advance()
    state = freeze(job) if job.result is None else b""
    return Outcome(state, pickle.dumps((points, job.result)), job.progress, perf_counter() - began)


def freeze(job: Experiment[Any, Any] | Job[Any, Any]) -> bytes:
    """A pickle in which every corpus is just its digest."""
    buffer = io.BytesIO()
    _Freezer(buffer, pickle.HIGHEST_PROTOCOL).dump(job)
    return buffer.getvalue()


def thaw(state: bytes) -> Any:
    return pickle.loads(state)


class _Freezer(pickle.Pickler):
    def reducer_override(self, obj: Any) -> Any:
        return (_from_shelf, (obj.digest,)) if isinstance(obj, Corpus) else NotImplemented


class _NotOnTheShelf(Exception):
    pass


def _from_shelf(digest: str) -> Corpus:
    if (corpus := SHELF.get(digest)) is None:
        raise _NotOnTheShelf
    return corpus
