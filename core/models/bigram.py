"""The simplest count models: how often each symbol comes, and how often after each other."""

import numpy as np
from numpy.typing import NDArray

from ventana.core.data.vocabulary import BOUNDARY
from ventana.core.data.windows import Indices, Windows


def unigram_loss(train: Windows, judged: Windows, symbols: int) -> float:
    """The loss of knowing each symbol's frequency, and nothing of its context."""
    counts = np.bincount(train.targets, minlength=symbols) + 1
    return float(-np.log(counts / counts.sum())[judged.targets].mean())


class Bigram:
    """P(next | last) = (count(last, next) + 1) / (count(last) + |V|)."""

    def __init__(self, train: Windows, symbols: int) -> None:
        last = _previous(train)
        pairs = np.bincount(last * symbols + train.targets, minlength=symbols**2)
        self.counts = pairs.reshape(symbols, symbols)
        self.totals = np.bincount(last, minlength=symbols) + symbols

    def logits(self, contexts: Indices) -> NDArray[np.float64]:
        return self._log_p(contexts[:, -1:], np.arange(len(self.counts)))

    def loss(self, judged: Windows) -> float:
        return float(-self._log_p(_previous(judged), judged.targets).mean())

    def _log_p(self, last: Indices, following: NDArray[np.integer]) -> NDArray[np.float64]:
        return np.asarray(np.log((self.counts[last, following] + 1) / self.totals[last]))


def _previous(windows: Windows) -> Indices:
    return np.append(BOUNDARY, windows.targets[:-1]).astype(np.int64)
