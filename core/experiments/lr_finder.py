"""Finding a learning rate: a sweep shows roughly where, and short real runs settle it.

It reads the train split alone, on models of its own. The runs learn from nine tenths of it and are
judged on the rest, so a rate that merely memorises does not win.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import pairwise
from math import ceil, inf, isfinite, log
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ventana.core.data.corpus import Corpus
from ventana.core.data.splits import Split
from ventana.core.data.windows import Windows
from ventana.core.experiments.base import Cost, Experiment, Job
from ventana.core.experiments.evaluation import loss_on
from ventana.core.experiments.learner import Learner, smooth
from ventana.core.experiments.recipe import Recipe
from ventana.core.experiments.training import Training
from ventana.core.settings import Settings
from ventana.core.text import Message

LOWEST, HIGHEST = 1e-4, 100.0
GRID = [float(f"{digit}e{power}") for power in range(-5, 2) for digit in (1, 3)] + [100.0]
PROBE_STEPS = 10
VISIBLE = 0.01  # of a probe's first loss
POINTS_DRAWN = 250
AS_GOOD = 0.02  # among rates this close to the best, the lowest is the safest
FEWEST_TO_HOLD_OUT = 200  # windows


class Reading(NamedTuple):
    rate: float
    loss: float
    smoothed: float


@dataclass(frozen=True)
class Suggestion:
    rate: float | None
    reason: Message | None  # why there is none
    trials: dict[float, float]  # each tried rate's loss; infinite if it diverged
    diverged_at: float | None  # the rate at which the sweep did


def spaced(count: int, exponentially: bool = True) -> NDArray[np.float64]:
    return (np.geomspace if exponentially else np.linspace)(LOWEST, HIGHEST, count)


def probe(settings: Settings, rate: float) -> Training:
    """A few steps at one rate, to see whether it is far too high or far too low.

    The extra step puts the tenth on the curve, whose points are all scored on the same windows.
    """
    return Training.of(replace(settings, lr=rate, steps=PROBE_STEPS + 1, schedule="constant"))


def fate(rate: float, losses: list[float], diverged_at: int | None) -> Message:
    """What a probe's losses did. Moves too small to see on its chart do not count."""
    start, end = losses[0], losses[-1]
    rises = sum(after - before > VISIBLE * start for before, after in pairwise(losses))
    if diverged_at:
        story = "diverges"
    elif rises > 1:
        story = "bounces"
    elif abs(end - start) < 3 * VISIBLE * start:
        story = "crawls"
    else:
        story = "falls" if end < start else "rises"
    figures = {"rises": rises, "start": start, "end": end, "step": diverged_at}
    return Message(f"lr_finder.bounds.{story}", rate=rate, **figures)


@dataclass(frozen=True)
class RateFinding(Experiment[Reading, Suggestion]):
    split: Split
    trial: Recipe  # the student's recipe, shortened
    sweep_steps: int

    @classmethod
    def of(cls, s: Settings) -> "RateFinding":
        steps = min(s.steps, max(500, s.steps // 4), 4000)
        training = Training.of(replace(s, steps=steps, lr=1.0))
        return cls(training.split, training.recipe, s.sweep_steps)

    @property
    def holds_out(self) -> bool:
        """Whether train has enough windows to set some aside for judging the trials."""
        return len(self.split.dataset.windows["train"]) >= FEWEST_TO_HOLD_OUT

    def start(self) -> "Finder":
        return Finder(self)

    @property
    def cost(self) -> Cost:
        return self.trial.cost(self.sweep_steps + 4 * self.trial.steps, "sweep_steps")

    @property
    def corpus(self) -> Corpus:
        return self.split.corpus


class Finder(Job[Reading, Suggestion]):
    def __init__(self, finding: RateFinding) -> None:
        self.finding = finding
        self.learner = Learner(finding.trial)
        self.sweeping = True
        self.smoothed = 0.0
        self.lowest = Reading(LOWEST, inf, inf)
        self.diverged_at: float | None = None
        self.trials: dict[float, float] = {}

    def advance(self) -> Iterator[Reading]:
        if self.sweeping:
            yield from self._sweep()
        else:
            self._try()

    def _sweep(self) -> Iterator[Reading]:
        learner, steps = self.learner, self.finding.sweep_steps
        first, every = learner.step, ceil(steps / POINTS_DRAWN)
        piece = min(learner.recipe.piece, first + 20)  # short at first, for a quick first curve
        rates = spaced(steps)[first : first + piece].tolist()
        losses = learner.learn(self.finding.split.dataset.windows["train"], rates)
        for step, (rate, loss) in enumerate(zip(rates, losses, strict=False), first):
            self.smoothed = smooth(self.smoothed, loss) if step else loss
            reading = Reading(rate, loss, self.smoothed)
            self.lowest = min(self.lowest, reading, key=lambda each: each.smoothed)
            if isfinite(loss) and (step % every == 0 or step == learner.step - 1):
                yield reading
        self.progress = 0.4 * learner.step / steps
        if learner.diverged_at:
            self.diverged_at = rates[len(losses) - 1]
        if learner.diverged_at or learner.step == steps:
            self.sweeping = False
            if learner.recipe.init == "zero":
                self._conclude(None, Message("lr_finder.reason.zero"))
            else:
                self._begin(min(GRID, key=lambda rate: abs(log(rate / self.lowest.rate))))

    def _begin(self, rate: float) -> None:
        self.learner = Learner(replace(self.finding.trial, lr=rate))

    def _try(self) -> None:
        """Go on with a trial. Then try beside the best rate, until both sides are worse."""
        learner, recipe = self.learner, self.learner.recipe
        learner.follow_schedule(self._parts()[0], recipe.steps)
        if not learner.diverged_at and learner.step < recipe.steps:
            return
        loss = self._judge(learner)
        self.trials[recipe.lr] = loss if isfinite(loss) and not learner.diverged_at else inf
        self.progress += (1 - self.progress) / 3

        best = min(sorted(self.trials), key=self.trials.__getitem__)
        beside = GRID[max(GRID.index(best) - 1, 0) : GRID.index(best) + 2]
        if untried := [rate for rate in beside if rate not in self.trials]:
            self._begin(untried[0])
        elif self.trials[best] > min(self._judge(Learner(recipe)), log(recipe.net.symbols)) - 0.02:
            self._conclude(None, Message("lr_finder.reason.no_gain", steps=recipe.steps))
        else:
            enough = self.trials[best] + AS_GOOD
            self._conclude(min(rate for rate, loss in self.trials.items() if loss < enough), None)

    def _parts(self) -> tuple[Windows, Windows]:
        train = self.finding.split.dataset.windows["train"]
        if not self.finding.holds_out:
            return train, train
        cut = len(train) * 9 // 10
        cut -= int(train.depth[cut])  # back to the start of that name
        return train[:cut], train[cut:]

    def _judge(self, learner: Learner) -> float:
        return loss_on(self._parts()[1], learner, most=8192)

    def _conclude(self, rate: float | None, reason: Message | None) -> None:
        self.result = Suggestion(rate, reason, dict(sorted(self.trials.items())), self.diverged_at)
