"""What a network is like at one moment: the names that it invents, and its hidden units."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from ventana.core.data.splits import Dataset
from ventana.core.experiments.sampling import Sample, Speaker, with_origins

if TYPE_CHECKING:
    from ventana.core.experiments.learner import Learner

SAMPLES = 20
SATURATED = 0.99  # past this, tanh lets through less than 2 % of the gradient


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


def saturated(a: NDArray[np.float32], relu: bool) -> NDArray[np.bool_]:
    return np.asarray(a == 0 if relu else np.abs(a) > SATURATED)
