"""One setting at several values, each tried several times, to tell a gain from luck."""

from dataclasses import dataclass, replace
from math import inf
from statistics import mean
from typing import Any

from ventana.core.experiments.training import Trained, Training
from ventana.core.settings import Settings
from ventana.core.text import Problem

VALUES: dict[str, tuple[Any, ...]] = {
    "h": (10, 50, 100, 200),
    "m": (2, 5, 10, 20),
    "block": (1, 2, 3, 5),
    "lr": (0.01, 0.1, 0.4, 1.0),
}
ADAM_RATES = (0.0003, 0.003, 0.01, 0.1)
TIE = 0.0005  # it would be written 0.000
FEWEST_TRIES = 4  # with three, equal settings come apart by luck one time in ten


@dataclass(frozen=True)
class Spread:
    value: float
    losses: list[float]  # on dev, of the tries that have ended; infinite where one diverged

    @property
    def mean(self) -> float:
        return mean(self.losses) if self.losses else inf


def sweep(s: Settings) -> list[tuple[float, Training]]:
    """A round of every value, then another. Tries share a split; weights and batches vary."""
    if "dev" not in Training.of(s).split.dataset.names:
        raise Problem("compare.sweep.no_dev")
    values = ADAM_RATES if (s.vary, s.optimizer) == ("lr", "adamw") else VALUES[s.vary]
    return [
        (value, Training.of(replace(s, retry=retry, **{s.vary: value}), curves=False))
        for retry in range(s.tries)
        for value in values
    ]


def spreads(ends: list[tuple[float, Trained | None]]) -> list[Spread]:
    found: dict[float, list[float]] = {value: [] for value, _ in ends}
    for value, end in ends:
        if end:
            found[value].append(end.final.loss["dev"] if end.final else inf)
    return [Spread(value, losses) for value, losses in found.items()]


def podium(results: list[Spread]) -> tuple[Spread, Spread, str]:
    """The best value, the next, and what their tries allow one to say."""
    first, second, *_ = sorted(results, key=lambda spread: spread.mean)
    if second.mean == inf:
        verdict = "diverging"
    elif second.mean - first.mean < TIE:
        verdict = "tie"
    elif max(first.losses) >= min(second.losses):
        verdict = "luck"
    else:
        verdict = "clear" if len(first.losses) >= FEWEST_TRIES else "few"
    return first, second, verdict
