"""Data known by its content, and the bounded memory that holds it."""

from collections.abc import Callable, MutableMapping
from dataclasses import dataclass, field
from hashlib import sha256
from math import inf
from threading import Lock
from typing import Any, TypeVar, cast

from cachetools import LRUCache, TTLCache, cached

MEGABYTE = 2**20
F = TypeVar("F", bound=Callable[..., Any])


@dataclass(frozen=True)
class Corpus:
    """Lines of text. Equal lines have equal digests, whatever file they came from."""

    text: str = field(repr=False, compare=False)
    digest: str = field(init=False)

    def __post_init__(self) -> None:
        content = f"{type(self).__name__}\n{self.text}".encode()
        object.__setattr__(self, "digest", sha256(content).hexdigest()[:20])

    @property
    def lines(self) -> list[str]:
        return self.text.split("\n")

    @property
    def nbytes(self) -> int:
        return self.text.__sizeof__()


class Shelf:
    """Keeps the corpora that were used last, up to a size."""

    def __init__(self, megabytes: int = 128) -> None:
        self._held = LRUCache[str, Corpus](megabytes * MEGABYTE, lambda corpus: corpus.nbytes)
        self._lock = Lock()

    def put(self, corpus: Corpus) -> None:
        with self._lock:
            self._held[corpus.digest] = corpus

    def get(self, digest: str) -> Corpus | None:
        with self._lock:
            return self._held.get(digest)


SHELF = Shelf()


def remembered(megabytes: int, seconds: float = inf) -> Callable[[F], F]:
    """Cache a function's latest results, by their `nbytes`. The very latest always fits."""
    room = megabytes * MEGABYTE

    def size(value: Any) -> int:
        return int(min(value.nbytes + 4096, room))

    cache: MutableMapping[Any, Any] = TTLCache(room, seconds, getsizeof=size)
    return cast(Callable[[F], F], cached(cache, lock=Lock()))
