"""Training the names network: its curves as it goes, and exact losses at the end."""

import pickle
from collections.abc import Iterator
from dataclasses import dataclass, field
from math import ceil, isfinite
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from ventana.core.data.corpus import MEGABYTE, Corpus, remembered
from ventana.core.data.splits import Split
from ventana.core.experiments.base import Cost, Experiment, Job, moments
from ventana.core.experiments.embeddings import Table
from ventana.core.experiments.evaluation import Exam, exam_size
from ventana.core.experiments.portrait import Portrait
from ventana.core.experiments.recipe import Recipe
from ventana.core.settings import Settings
from ventana.core.text import Problem

if TYPE_CHECKING:
    from ventana.core.experiments.learner import Learner

MINIBATCHES_DRAWN = 200
OPENING = 12  # steps in the first piece
CURVE_WINDOWS = {"train": 3072, "dev": 8192}  # the fixed samples behind the two curves
REWIND_MEMORY = 12 * MEGABYTE


class Minibatch(NamedTuple):
    step: int
    loss: float


@dataclass(frozen=True, eq=False)
class Checkpoint:
    step: int
    loss: dict[str, float]  # by part
    C: Table
    saved: bytes = field(repr=False)  # the pickled learner; empty where there was no room

    @classmethod
    def of(cls, learner: "Learner", loss: dict[str, float], save: bool) -> "Checkpoint":
        saved = pickle.dumps(learner) if save else b""
        return cls(learner.step, loss, learner.theta.C.numpy().copy(), saved)

    @property
    def learner(self) -> "Learner":
        learner: Learner = pickle.loads(self.saved)
        return learner


@dataclass(frozen=True, eq=False)
class Trained:
    """A run's end: the last checkpoint with losses over whole splits, unless it diverged."""

    final: Checkpoint | None = None
    portrait: Portrait | None = None
    diverged_at: int | None = None

    @property
    def learner(self) -> "Learner":
        if self.final is None:
            raise Problem("generate.diverged", step=self.diverged_at)
        return self.final.learner


@dataclass(frozen=True)
class Training(Experiment[Minibatch | Checkpoint, Trained]):
    split: Split
    recipe: Recipe
    curves: bool = True  # a sweep needs only the final losses

    @classmethod
    def of(cls, settings: Settings, curves: bool = True) -> "Training":
        split = Split.of(settings)
        return cls(split, Recipe.of(settings, len(split.names.vocabulary)), curves)

    def start(self) -> "TrainingJob":
        return TrainingJob(self)

    @property
    def cost(self) -> Cost:
        cost = self.recipe.cost(self.recipe.steps)
        scoring = 2 * self.recipe.parameters * self.split.names.windows
        return cost._replace(operations=cost.operations + scoring)

    @property
    def corpus(self) -> Corpus:
        return self.split.corpus

    def checkpoint(self, learner: "Learner", save: bool = True) -> Checkpoint:
        return Checkpoint.of(learner, _sample(self).losses(learner), save)

    def checkpoint_steps(self) -> list[int]:
        """As many as a run can afford."""
        steps = self.recipe.steps
        if not self.curves:
            return [steps]
        if steps <= 20:
            return list(range(steps + 1))
        scored = len(_sample(self).contexts)
        affordable = int(np.clip(steps * self.recipe.batch // (3 * scored), 10, 30))
        return moments(steps, affordable)


@remembered(megabytes=4)
def _sample(training: Training) -> Exam:
    recipe, windows = training.recipe, training.split.dataset.windows
    sizes = {part: exam_size(recipe, most) for part, most in CURVE_WINDOWS.items()}
    return Exam.of({p: windows[p][: sizes[p]] for p in sizes if p in windows}, recipe.net)


class TrainingJob(Job[Minibatch | Checkpoint, Trained]):
    def __init__(self, training: Training) -> None:
        self.training = training
        self.learner = training.recipe.learner()
        self.stops = training.checkpoint_steps()
        copies = 3 if training.recipe.optimizer == "adamw" else 1
        wanted = len(self.stops) * copies * 4 * training.recipe.parameters
        self.saved_at = self.stops[:: ceil(wanted / REWIND_MEMORY)]
        self.rounds_scored = 0
        self.loss = dict.fromkeys(training.split.dataset.windows, 0.0)

    def advance(self) -> Iterator[Minibatch | Checkpoint]:
        learner = self.learner
        if learner.step == 0:  # a few steps go out before any scoring, for a quick first curve
            yield from self._train(until=min(OPENING, *filter(None, self.stops)))
        elif self.stops[0] == 0:  # the same seed gives the start back, to be scored
            yield from self._checkpoint(learner.recipe.learner())
        elif learner.diverged_at:
            self.result = Trained(diverged_at=learner.diverged_at)
        elif learner.step == learner.recipe.steps:
            self._score()
        elif learner.step == self.stops[0]:
            yield from self._checkpoint(learner)
        else:
            yield from self._train(until=self.stops[0])

    def _checkpoint(self, learner: "Learner") -> Iterator[Checkpoint]:
        checkpoint = self.training.checkpoint(learner, save=self.stops.pop(0) in self.saved_at)
        if all(map(isfinite, checkpoint.loss.values())):
            yield checkpoint
        else:
            self.result = Trained(diverged_at=learner.step)

    def _train(self, until: int) -> Iterator[Minibatch]:
        training, learner, steps = self.training, self.learner, self.training.recipe.steps
        first, every = learner.step, ceil(steps / MINIBATCHES_DRAWN)
        train = training.split.dataset.windows["train"]
        losses = learner.follow_schedule(train, until)
        for step, loss in enumerate(losses, first):
            drawn = step < OPENING or step % every == 0 or learner.diverged_at
            if training.curves and drawn and isfinite(loss):
                yield Minibatch(step, loss)
        self.progress = 0.95 * learner.step / steps

    def _score(self) -> None:
        """Add one round of windows to the exact losses. A long list takes several."""
        learner, parts = self.learner, self.training.split.dataset.windows
        rounds = ceil(sum(map(len, parts.values())) / exam_size(learner.recipe, most=60_000))
        exam = Exam.of(parts, learner.recipe.net, rows=slice(self.rounds_scored, None, rounds))
        for part, total in exam.totals(learner).items():
            self.loss[part] += total / len(parts[part])
        self.rounds_scored += 1
        self.progress = 0.95 + 0.05 * self.rounds_scored / rounds
        if self.rounds_scored == rounds:
            self.result = self._conclude()

    def _conclude(self) -> Trained:
        training, learner = self.training, self.learner
        if not self.loss["train"] <= learner.ceiling:  # it ran away on the very last steps
            return Trained(diverged_at=learner.step)
        final = Checkpoint.of(learner, self.loss, save=training.curves)
        portrait = Portrait.of(learner, training.split.dataset) if training.curves else None
        return Trained(final, portrait)


def checkpoints(log: list[Minibatch | Checkpoint], end: Trained | None) -> list[Checkpoint]:
    along = [point for point in log if isinstance(point, Checkpoint)]
    return [*along, end.final] if end and end.final else along


def curve_rows(
    log: list[Minibatch | Checkpoint], end: Trained | None
) -> list[tuple[int, str, float]]:
    """(step, curve, loss) for the minibatch, train and dev curves."""
    rows = [(point.step, "minibatch", point.loss) for point in log if isinstance(point, Minibatch)]
    for part in CURVE_WINDOWS:
        rows += [(c.step, part, c.loss[part]) for c in checkpoints(log, end) if part in c.loss]
    return rows
