"""Interpolated Kneser–Ney: counting with a long context, and leaning on shorter ones.

    P(w | context) = max(c − D, 0) / total + D · kinds / total · P(w | shorter context)

c counts w after the context, `total` sums c over every w, and `kinds` is how many w have c > 0.
In the longest context c counts occurrences. In the shorter ones it counts the different symbols
that came just before, unless the context starts the name and nothing can.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ventana.core.data.numbering import renumber
from ventana.core.data.windows import Windows

Floats = NDArray[np.float32]


class KneserNey:
    """Counts one more length of context on each call of `extend`, for several D at once."""

    def __init__(
        self, train: Windows, judged: Windows, symbols: int, discounts: Sequence[float]
    ) -> None:
        self.symbols, self.n_train = symbols, len(train)
        self.D = np.array(discounts, np.float32)[:, None]
        self.targets = np.concatenate([train.targets, judged.targets])
        self.depth = np.concatenate([train.depth, judged.depth])
        self.length = 0
        # Equal contexts share a number, and so do equal grams: a context with its target.
        self.context = np.zeros(len(self.targets), np.int32)
        self.gram = self.targets.astype(np.int32)
        self.shorter = np.full((len(discounts), len(judged)), 1 / symbols, np.float32)

    def extend(self) -> Floats:
        """−ln P of each judged window with the next length of context: (discounts, windows)."""
        # A window's context is the previous window's gram, one length back.
        context = np.where(self.depth > 0, np.roll(self.gram, 1) + 1, 0)
        gram, distinct = renumber(context.astype(np.int64) * self.symbols + self.targets)
        train = slice(self.n_train)
        occurrences = np.bincount(gram[train], minlength=distinct)

        # The old length is now a shorter one. Each distinct new gram is one symbol seen before it.
        starts_name = self.depth[train] < self.length
        weights = np.where(starts_name, 1, 1 / occurrences[gram[train]])
        self.shorter = self._interpolate(
            np.bincount(self.gram[train], weights, self.gram.max() + 1).round()
        )

        self.context, self.gram, self.length = context, gram.astype(np.int32), self.length + 1
        return -np.log(self._interpolate(occurrences))

    def _interpolate(self, counts: NDArray[Any]) -> Floats:
        """The formula above at the present length, given c for every gram."""
        context_of = np.zeros(len(counts), np.int32)
        context_of[self.gram] = self.context
        context, gram = self.context[self.n_train :], self.gram[self.n_train :]
        c = counts[gram].astype(np.float32)
        total = np.bincount(context_of, counts)[context].astype(np.float32)
        kinds = np.bincount(context_of, counts > 0)[context].astype(np.float32)

        # A context that train lacks, or that runs past the first boundary, has nothing to add.
        speaks = (total > 0) & (self.depth[self.n_train :] >= self.length - 1)
        mass = np.maximum(c - self.D, 0) + self.D * kinds * self.shorter
        return np.where(speaks, mass / np.maximum(total, 1), self.shorter)
