"""The losses that a network has to beat: guessing, and three ways of counting."""

from dataclasses import dataclass, replace
from math import log
from typing import Any

import numpy as np

from ventana.core.data.corpus import Corpus
from ventana.core.data.splits import Split
from ventana.core.data.windows import Windows
from ventana.core.experiments.base import Cost, Experiment, Job
from ventana.core.models.bigram import Bigram, unigram_loss
from ventana.core.models.kneser_ney import KneserNey

LONGEST_CONTEXT = 8
DISCOUNTS = (0.3, 0.5, 0.7, 0.8, 0.85, 0.9, 0.95)


@dataclass(frozen=True)
class Marks:
    """Losses on dev, or on train for the three names, which have no dev."""

    uniform: float
    unigram: float
    bigram: float
    counts: float  # Kneser–Ney, with the context and discount that do best on dev
    counts_test: float | None
    context: int


@dataclass(frozen=True)
class Baselines(Experiment[None, Marks]):
    split: Split

    def start(self) -> "Counting":
        return Counting(self.split)

    @property
    def cost(self) -> Cost:
        used = self.split.names
        kept = min(1.0, 0.2 + self.split.train_names / len(used.used))
        windows = kept * used.windows
        return Cost(3e4 * windows, 80 * windows, ("train_names",), ("train_names",))

    @property
    def corpus(self) -> Corpus:
        return self.split.corpus


class Counting(Job[None, Marks]):
    """Lengthens the context for as long as that helps on dev."""

    def __init__(self, split: Split) -> None:
        self.split = split
        data = split.dataset
        judged = [name for part in ("dev", "test") for name in data.names.get(part, [])]
        windows = Windows.of(judged or data.names["train"], data.vocabulary)
        self.model = KneserNey(data.windows["train"], windows, len(data.vocabulary), DISCOUNTS)
        self.best: Marks | None = None

    def advance(self) -> list[None]:
        data = self.split.dataset
        train, symbols = data.windows["train"], len(data.vocabulary)
        dev = data.windows.get("dev", train)
        on_dev, on_test = np.split(self.model.extend(), [len(dev)], axis=1)
        losses, context = on_dev.mean(1, dtype=float), self.model.length
        best = int(losses.argmin())
        found: dict[str, Any] = {
            "counts": float(losses[best]),
            "counts_test": float(on_test[best].mean(dtype=float)) if on_test.size else None,
            "context": context,
        }
        if self.best is None:
            simpler = unigram_loss(train, dev, symbols), Bigram(train, symbols).loss(dev)
            self.best = Marks(log(symbols), *simpler, **found)
        elif losses[best] < self.best.counts:
            self.best = replace(self.best, **found)

        self.progress = context / LONGEST_CONTEXT
        if context in (self.best.context + 1, LONGEST_CONTEXT):
            self.result = self.best
        return []
