"""Interpolated Kneser–Ney: counting with a long context, and leaning on shorter ones.

    P(w | context) = max(c − D, 0) / total + D · kinds / total · P(w | shorter context)

c counts w after the context, `total` sums c over every w, and `kinds` is how many w have c > 0.
In the longest context c counts occurrences. In the shorter ones it counts the different symbols
that came just before, unless the context starts the name and nothing can.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ventana.core.data.numbering import renumber
from ventana.core.data.windows import Windows

Floats = NDArray[np.float64]


class Evidence(NamedTuple):
    """What train says about each judged window, at one length of context.

    With D below 1, the formula above is `share + D·(kinds·P(shorter) − seen)`, all over `total`.
    """

    share: Floats  # c / total
    seen: Floats  # 1 / total where c > 0
    kinds: Floats  # kinds / total
    silent: NDArray[np.bool_]  # train has no such context, so the shorter one decides

    def interpolate(self, shorter: Floats, discount: float) -> Floats:
        p = self.share + discount * (self.kinds * shorter - self.seen)
        return p + self.silent * shorter


class KneserNey:
    """Counts one more length of context on each call of `extend`, starting from none."""

    def __init__(self, train: Windows, judged: Windows, symbols: int) -> None:
        self.symbols, self.n_train = symbols, len(train)
        self.targets = np.concatenate([train.targets, judged.targets])
        self.depth = np.concatenate([train.depth, judged.depth])
        # Equal contexts share a number, and so do equal grams: a context with its target.
        self.context = self.gram = np.zeros(len(self.targets), np.int32)
        self.as_longest: list[Evidence] = []  # by length of context
        self.as_shorter: list[Evidence] = []

    def extend(self) -> None:
        length, train = len(self.as_longest), slice(self.n_train)
        # A window's context is the previous window's gram, one length back.
        context = np.where(self.depth > 0, np.roll(self.gram, 1) + 1, 0) if length else self.context
        keys = context.astype(np.int64) * self.symbols + self.targets
        gram, distinct = renumber(keys)
        occurrences = np.bincount(gram[train], minlength=distinct)
        if length:
            # Each distinct longer gram is one more symbol seen before its shorter gram.
            starts_name = self.depth[train] < length - 1
            weights = np.where(starts_name, 1, 1 / occurrences[gram[train]])
            before = np.bincount(self.gram[train], weights, self.gram.max() + 1).round()
            self.as_shorter.append(self._evidence(before, length - 1))
        self.context, self.gram = context, gram.astype(np.int32)
        self.as_longest.append(self._evidence(occurrences, length))

    def _evidence(self, c: NDArray[Any], length: int) -> Evidence:
        context_of = np.zeros(len(c), np.int32)
        context_of[self.gram] = self.context
        total, kinds = np.bincount(context_of, c), np.bincount(context_of, c > 0)
        context, gram = self.context[self.n_train :], self.gram[self.n_train :]
        fits = self.depth[self.n_train :] >= length - 1  # no context runs past the first boundary
        weight = fits / np.maximum(total[context], 1)
        silent = kinds[context] * weight == 0
        return Evidence(c[gram] * weight, (c[gram] > 0) * weight, kinds[context] * weight, silent)

    def surprise(self, discount: float, context: int = -1) -> Floats:
        """−ln P of every judged window, with that length of context or the longest so far."""
        p = np.full(len(self.targets) - self.n_train, 1 / self.symbols)
        context %= len(self.as_longest)
        for evidence in [*self.as_shorter[:context], self.as_longest[context]]:
            p = evidence.interpolate(p, discount)
        return np.asarray(-np.log(p))
