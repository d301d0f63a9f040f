"""The loss over many windows, computing each distinct context only once."""

from collections.abc import Mapping
from dataclasses import dataclass
from math import ceil
from typing import TYPE_CHECKING

import numpy as np

from ventana.core.data.numbering import renumber
from ventana.core.data.windows import Indices, Windows
from ventana.core.experiments.base import PIECE
from ventana.core.experiments.recipe import Recipe
from ventana.core.models.shapes import Architecture

if TYPE_CHECKING:
    from ventana.core.experiments.learner import Learner

ALL = slice(None)
AT_ONCE = 1024  # contexts: more would leave large holes in a worker's memory


@dataclass(frozen=True, eq=False)
class Exam:
    """Windows made ready for scoring. At block 3, nine in ten repeat an earlier context."""

    contexts: Indices  # (distinct, block)
    answers: dict[str, Indices]  # by part: each target's place in a flat (|V|, distinct) table

    @classmethod
    def of(cls, parts: Mapping[str, Windows], net: Architecture, rows: slice = ALL) -> "Exam":
        cuts = [held.cut(net.block, np.arange(*rows.indices(len(held)))) for held in parts.values()]
        contexts, targets = map(np.concatenate, zip(*cuts, strict=True))
        contexts, which = _distinct(contexts, net.symbols)
        ends = np.cumsum([len(part_targets) for _, part_targets in cuts])
        answers = np.split(targets * len(contexts) + which, ends[:-1])
        return cls(contexts, dict(zip(parts, answers, strict=True)))

    @property
    def nbytes(self) -> int:
        return self.contexts.nbytes + sum(part.nbytes for part in self.answers.values())

    def totals(self, learner: "Learner") -> dict[str, float]:
        """The sum of −ln P(target) over each part."""
        groups = np.array_split(self.contexts, ceil(len(self.contexts) / AT_ONCE))
        logits = (learner.look(group).logits.T for group in groups)
        log_p = np.hstack([each.log_softmax(0).numpy() for each in logits])  # (|V|, distinct)
        return {
            part: -float(log_p.take(answers).sum(dtype=np.float64))
            for part, answers in self.answers.items()
        }

    def losses(self, learner: "Learner") -> dict[str, float]:
        totals = self.totals(learner)
        return {part: total / len(self.answers[part]) for part, total in totals.items()}


def _distinct(contexts: Indices, symbols: int) -> tuple[Indices, Indices]:
    """The distinct contexts, and which of them each window has."""
    windows, block = contexts.shape
    if symbols**block >= 2**63:  # so long a context fits no number, and seldom repeats
        return contexts, np.arange(windows)
    which, distinct = renumber(contexts @ symbols ** np.arange(block))
    example = np.empty(distinct, np.int64)
    example[which] = np.arange(windows)
    return contexts[example], which


def loss_on(windows: Windows, learner: "Learner", most: int) -> float:
    """Over the first windows: at most `most`, and fewer if the network is large."""
    first = windows[: exam_size(learner.recipe, most)]
    return Exam.of({"first": first}, learner.recipe.net).losses(learner)["first"]


def least_loss(windows: Windows, block: int) -> float:
    """No model scores below this: windows with one context must share its probability."""
    contexts, targets = windows.cut(block)
    _, asked = np.unique(contexts, axis=0, return_counts=True)
    _, answered = np.unique(np.column_stack([contexts, targets]), axis=0, return_counts=True)
    return float((asked @ np.log(asked) - answered @ np.log(answered)) / len(windows))


def exam_size(recipe: Recipe, most: int) -> int:
    """How many windows this network can score in a few pieces of work."""
    return min(max(int(2 * PIECE // recipe.parameters), 512), most)
