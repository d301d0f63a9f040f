"""Inventing names a letter at a time, and scoring a typed one the same way."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ventana.core.data.splits import Dataset
from ventana.core.data.vocabulary import BOUNDARY, Vocabulary
from ventana.core.data.windows import Indices, Windows

Floats = NDArray[np.float64]
LONGEST_SAMPLE = 64  # a model that never draws the boundary is cut off here


@dataclass(frozen=True)
class Speaker:
    """Any model that gives logits for the symbol after each context."""

    logits: Callable[[Indices], Floats]
    block: int
    vocabulary: Vocabulary

    def chances(self, contexts: Indices, temperature: float) -> Floats:
        """softmax(logits / temperature). At 0 the likeliest symbol takes it all."""
        logits = self.logits(contexts)
        if temperature < 1e-6:
            return np.asarray(np.arange(logits.shape[1]) == logits.argmax(1)[:, None], float)
        weights = np.exp((logits - logits.max(1, keepdims=True)) / temperature)
        return np.asarray(weights / weights.sum(1, keepdims=True))

    def invent(self, count: int, seed: int, temperature: float = 1, prefix: str = "") -> list[str]:
        """Start from boundaries, draw a symbol, slide the window, and stop at a boundary."""
        # A name has its own row of dice, so asking for more names keeps the first ones.
        dice = np.random.default_rng([seed, LONGEST_SAMPLE]).random((count, LONGEST_SAMPLE))
        written = np.full((count, self.block + LONGEST_SAMPLE), BOUNDARY)
        written[:, self.block : self.block + len(prefix)] = self.vocabulary.encode(prefix)
        going = np.arange(count)
        for t in range(len(prefix), LONGEST_SAMPLE):
            cumulative = self.chances(written[going, t : t + self.block], temperature).cumsum(1)
            drawn = (cumulative > dice[going, t, None]).argmax(1)
            written[going, t + self.block] = drawn
            going = going[drawn != BOUNDARY]
            if not len(going):
                break
        return [self.vocabulary.decode(row) for row in written.tolist()]

    def trace(self, name: str, temperature: float = 1) -> "Trace":
        contexts, targets = Windows.of([name], self.vocabulary).cut(self.block)
        return Trace(contexts, targets, self.chances(contexts, temperature))


@dataclass(frozen=True)
class Trace:
    """A name's windows, and the model's whole distribution at each."""

    contexts: Indices
    targets: Indices
    chances: Floats

    @property
    def p(self) -> Floats:
        """The probability of the symbol that did come."""
        return self.chances[np.arange(len(self.targets)), self.targets]

    @property
    def surprise(self) -> Floats:
        return -np.log(np.maximum(self.p, np.finfo(float).tiny))


@dataclass(frozen=True)
class Sample:
    name: str
    origin: str  # "new", or the part of the list that holds it

    @property
    def cut_off(self) -> bool:
        return len(self.name) == LONGEST_SAMPLE


def with_origins(names: list[str], data: Dataset) -> list[Sample]:
    return [Sample(*pair) for pair in zip(names, data.origins(names), strict=True)]
