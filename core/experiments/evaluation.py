"""The loss over many windows, computing each distinct context only once."""

from dataclasses import dataclass

import numpy as np
import torch

from ventana.core.data.numbering import renumber
from ventana.core.data.windows import Indices, Windows
from ventana.core.experiments.base import PIECE
from ventana.core.experiments.learner import Learner, Recipe
from ventana.core.models.mlp import Architecture


@dataclass(frozen=True, eq=False)
class Exam:
    """Windows made ready for scoring. At block 3, nine in ten repeat an earlier context."""

    contexts: Indices  # (distinct, block)
    answers: Indices  # (windows,): each target's place in the flattened (distinct, |V|) table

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
        return cls(contexts, which * net.symbols + targets)

    def __len__(self) -> int:
        return len(self.answers)

    @property
    def nbytes(self) -> int:
        return self.contexts.nbytes + self.answers.nbytes

    def loss(self, learner: Learner) -> float:
        """The mean of −ln P(target)."""
        log_p = learner.look(self.contexts).logits.log_softmax(1)
        return -log_p.take(torch.from_numpy(self.answers)).mean(dtype=torch.float64).item()


def least_loss(windows: Windows, block: int) -> float:
    """No model scores below this: windows with one context must share its probability."""
    contexts, targets = windows.cut(block)
    _, asked = np.unique(contexts, axis=0, return_counts=True)
    _, answered = np.unique(np.column_stack([contexts, targets]), axis=0, return_counts=True)
    return float((asked @ np.log(asked) - answered @ np.log(answered)) / len(windows))


def exam_size(recipe: Recipe, most: int) -> int:
    """How many windows this network can score in a few pieces of work."""
    return int(np.clip(2 * PIECE // recipe.parameters, 512, most))
