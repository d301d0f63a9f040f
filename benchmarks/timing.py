"""Timing and reporting."""

from collections.abc import Callable
from statistics import median
from time import perf_counter


def seconds(work: Callable[[], object]) -> float:
    began = perf_counter()
    work()
    return perf_counter() - began


def race(*rivals: Callable[[], object], rounds: int = 3) -> list[float]:
    """Each one's median time. They take turns, so that a busy moment hurts all alike."""
    times = [[seconds(rival) for rival in rivals] for _ in range(rounds)]
    return [median(column) for column in zip(*times, strict=True)]


def row(what: str, measured: str, target: str = "") -> None:
    print(f"| {what} | {measured} | {target} |", flush=True)
