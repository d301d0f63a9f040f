"""Ventana in a notebook: the same links, and the same numbers as on the pages."""

from dataclasses import dataclass, field
from typing import Any

import pandas as pd
from torch import Tensor

from ventana.core.data.files.loading import FilePath, digests, load_files
from ventana.core.experiments.base import complete
from ventana.core.experiments.inventing import invent
from ventana.core.experiments.portrait import speaker
from ventana.core.experiments.sampling import Speaker
from ventana.core.experiments.training import Training, curve_rows
from ventana.core.reports import Runner, report
from ventana.core.runs.cap import check_cap
from ventana.core.settings import read_link
from ventana.core.settings.links import with_data


def run(
    link: str,
    *,
    names_file: FilePath | None = None,
    sentences_file: FilePath | None = None,
    column: str | None = None,
    cap: float = 1.0,
    **settings: Any,
) -> dict[str, Any]:
    """What `ventana run LINK` prints. Keyword arguments override the link's keys."""
    loaded = digests(load_files(names_file, sentences_file, column))
    return report(with_data(read_link(link, **settings), loaded), Runner(cap))


@dataclass(frozen=True, eq=False)
class Model:
    """A trained names network."""

    loss: dict[str, float]  # over whole splits
    curves: pd.DataFrame = field(repr=False)  # step, curve, loss
    theta: dict[str, Tensor] = field(repr=False)  # C, H, d, U, b, and W if it has one
    _speaker: Speaker = field(repr=False)
    _seed: int = field(repr=False)

    @property
    def vocabulary(self) -> list[str]:
        return self._speaker.vocabulary.symbols

    def sample(
        self, count: int = 20, temperature: float = 1.0, prefix: str = "", seed: int | None = None
    ) -> list[str]:
        """Without a seed, the run's own: the names that `/generate` shows."""
        how = {"count": count, "temperature": temperature, "prefix": prefix}
        link = read_link("generate", seed=self._seed if seed is None else seed, **how)
        return invent(self._speaker, link.settings)

    def score(self, name: str) -> float:
        """The mean loss over the name's letters and its end."""
        spelt = self._speaker.vocabulary.spell(read_link("generate", name=name).settings.name)
        return float(self._speaker.trace(spelt.name).surprise.mean())


def train(
    link: str = "training",
    *,
    names_file: FilePath | None = None,
    column: str | None = None,
    cap: float = 1.0,
    **settings: Any,
) -> Model:
    """Train the names network. Raises `Problem` on a bad setting, or if the run diverges."""
    loaded = digests(load_files(names_file, None, column))
    s = with_data(read_link(link, **settings), loaded).settings
    training = Training.of(s)
    check_cap(training, cap)
    log, end = complete(training)
    learner = end.learner
    assert end.final
    curves = pd.DataFrame(curve_rows(log, end), columns=["step", "curve", "loss"])
    theta = {name: learner.theta[name].clone() for name in learner.theta.shapes}
    return Model(end.final.loss, curves, theta, speaker(learner, training.split.dataset), s.seed)
