"""What a network is like at one moment: the names it invents, its hidden units, its embeddings."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from ventana.core.data.spelling import without_marks
from ventana.core.data.splits import Dataset
from ventana.core.data.vocabulary import Vocabulary
from ventana.core.experiments.sampling import Sample, Speaker, with_origins

if TYPE_CHECKING:
    from ventana.core.experiments.learner import Learner

SAMPLES = 20
SATURATED = 0.99  # past this, tanh lets through less than 2 % of the gradient
Table = NDArray[np.float32]


@dataclass(frozen=True, eq=False)
class Portrait:
    samples: list[Sample]
    shares: NDArray[np.float64]  # a histogram of the hidden activations
    edges: NDArray[np.float64]
    stuck: float  # the share of activations where the slope is (nearly) zero

    @classmethod
    def of(cls, learner: "Learner", data: Dataset) -> "Portrait":
        names = speaker(learner, data).invent(SAMPLES, seed=learner.recipe.seed[0])
        net = learner.recipe.net
        a = learner.look(data.windows["train"][:128].cut(net.block)[0]).a.numpy()
        counts, edges = np.histogram(a, 20, range=(0, a.max() or 1) if net.relu else (-1, 1))
        stuck = saturated(a, net.relu).mean()
        return cls(with_origins(names, data), counts / a.size, edges, float(stuck))


def speaker(learner: "Learner", data: Dataset) -> Speaker:
    return Speaker(learner.logits, learner.recipe.net.block, data.vocabulary)


def saturated(a: Table, relu: bool) -> NDArray[np.bool_]:
    return np.asarray(a == 0 if relu else np.abs(a) > SATURATED)


def on_a_plane(tables: list[Table]) -> NDArray[np.float64]:
    """Successive tables C as (table, symbol, 2). Above m = 2, on the last one's principal axes."""
    stacked = np.array(tables, np.float64)
    m = stacked.shape[2]
    if m <= 2:
        return np.pad(stacked, [(0, 0), (0, 0), (0, 2 - m)])
    stacked -= stacked[-1].mean(0)
    axes = np.linalg.eigh(stacked[-1].T @ stacked[-1]).eigenvectors[:, :-3:-1]
    axes *= np.sign(axes[np.abs(axes).argmax(0), [0, 1]])  # an axis has no direction: pick one
    return np.asarray(stacked @ axes)


def vowels(vocabulary: Vocabulary) -> NDArray[np.bool_]:
    return np.array([without_marks(letter) in set("aeiou") for letter in vocabulary.letters])


def vowel_spread(C: Table, vocabulary: Vocabulary) -> float | None:
    """The mean distance between vowels, over that from a vowel to any other symbol."""
    is_vowel = vowels(vocabulary)
    n = int(is_vowel.sum())
    if n < 2 or not C.any():
        return None
    distances = np.linalg.norm(C[is_vowel, None] - C, axis=2)
    return float(distances[:, is_vowel].sum() / (n * (n - 1)) / distances[:, ~is_vowel].mean())
