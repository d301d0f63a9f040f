"""The loss over many windows, computing each distinct context only once."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from ventana.core.data.numbering import renumber
from ventana.core.data.windows import Indices, Windows
from ventana.core.experiments.base import PIECE
from ventana.core.experiments.recipe import Recipe
from ventana.core.models.shapes import Architecture

if TYPE_CHECKING:
    from ventana.core.experiments.learner import Learner


@dataclass(frozen=True, eq=False)
class Exam:
    """Windows made ready for scoring. At block 3, nine in ten repeat an earlier context."""

    contexts: Indices  # (distinct, block)
    answers: Indices  # (windows,): each target's place in the flattened (|V|, distinct) table

    @classmethod
    def of(cls, windows: Windows, net: Architecture, start: int = 0, size: int = 2**62) -> "Exam":
        rows = np.arange(start, min(start + size, len(windows)))
        contexts, targets = windows.cut(net.block, rows)
        which = np.arange(len(targets))
        if net.symbols**net.block < 2**63:  # a longer context fits no number, and seldom repeats
            as_number = contexts @ net.symbols ** np.arange(net.block)
            which, distinct = renumber(as_number)
            example = np.empty(distinct, np.int64)
            example[which] = np.arange(len(which))
            contexts = contexts[example]
        return cls(contexts, targets * len(contexts) + which)

    def __len__(self) -> int:
        return len(self.answers)

    @property
    def nbytes(self) -> int:
        return self.contexts.nbytes + self.answers.nbytes

    def loss(self, learner: "Learner") -> float:
        """The mean of −ln P(target)."""
        log_p = learner.look(self.contexts).logits.T.log_softmax(0).numpy()  # (|V|, distinct)
        return -float(log_p.take(self.answers).mean(dtype=np.float64))


def least_loss(windows: Windows, block: int) -> float:
    """No model scores below this: windows with one context must share its probability."""
    contexts, targets = windows.cut(block)
    _, asked = np.unique(contexts, axis=0, return_counts=True)
    _, answered = np.unique(np.column_stack([contexts, targets]), axis=0, return_counts=True)
    return float((asked @ np.log(asked) - answered @ np.log(answered)) / len(windows))


def exam_size(recipe: Recipe, most: int) -> int:
    """How many windows this network can score in a few pieces of work."""
    return int(np.clip(2 * PIECE // recipe.parameters, 512, most))
