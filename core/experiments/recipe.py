"""How a network is to be trained, and what that will cost."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from ventana.core.experiments.base import PIECE, Cost
from ventana.core.models.shapes import Architecture, count
from ventana.core.settings import Settings

if TYPE_CHECKING:
    from ventana.core.experiments.learner import Learner


@dataclass(frozen=True)
class Recipe:
    net: Architecture
    steps: int
    batch: int
    lr: float
    init: str
    schedule: str
    batches: str
    optimizer: str
    decay: float
    dropout: float
    seed: tuple[int, int]

    @classmethod
    def of(cls, s: Settings, symbols: int) -> "Recipe":
        net = Architecture(symbols, s.block, s.m, s.h, s.activation == "relu", s.direct == "on")
        how = (s.init, s.schedule, s.batches, s.optimizer, s.decay, s.dropout)
        return cls(net, s.steps, s.batch, s.lr, *how, seed=(s.seed, s.retry))

    def learner(self) -> "Learner":
        """A network at step 0. Torch takes seconds to load, so nothing asks for it before this."""
        from ventana.core.experiments.learner import Learner

        return Learner(self)

    def rates(self, first: int, last: int) -> list[float]:
        """The learning rate of each step in range(first, last)."""
        done = np.arange(first, last) / self.steps
        factor = {
            "linear": 1 - done,
            "constant": np.ones_like(done),
            "lesson": np.where(done < 14 / 15, 1, 0.1),  # its last 1,000 steps of 15,000
        }[self.schedule]
        return [self.lr * each for each in factor.tolist()]

    @property
    def parameters(self) -> int:
        return count(self.net.shapes)

    @property
    def step_operations(self) -> int:
        """A multiplication and an addition for each weight: once forward and twice backward."""
        return 6 * self.parameters * (self.batch + 8)  # the update costs about 8 windows more

    @property
    def piece(self) -> int:
        """How many steps to take at a time."""
        return int(np.clip(PIECE // self.step_operations, 1, 150))

    def cost(self, steps: int, steps_key: str = "steps") -> Cost:
        net = self.net
        floats = 10 * self.parameters + 4 * self.batch * (net.block * net.m + net.h + net.symbols)
        size = ("h", "m", "block")
        return Cost(steps * self.step_operations, 4 * floats, (steps_key, "batch", *size), size)
