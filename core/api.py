"""Ventana in a notebook: the same links, and the same numbers as on the pages."""

from dataclasses import dataclass, field
from typing import Any

import pandas as pd
from torch import Tensor

from ventana.core.data.files.loading import FilePath, load_files
from ventana.core.experiments.base import complete
from ventana.core.experiments.inventing import trained_learner
from ventana.core.experiments.portrait import speaker
from ventana.core.experiments.sampling import Speaker
from ventana.core.experiments.training import Training, curve_rows
from ventana.core.reports import Runner, report
from ventana.core.settings import read_link
from ventana.core.settings.links import with_data


def run(
    link: str,
    *,
    names_file: FilePath | None = None,
    sentences_file: FilePath | None = None,
    column: str | None = None,
    **settings: Any,
) -> dict[str, Any]:
    """What `ventana run LINK` prints. Keyword arguments override the link's keys."""
    loaded = load_files(names_file, sentences_file, column)
    digests = {key: corpus.digest for key, corpus in loaded.items()}
    return report(with_data(read_link(link, **settings), digests), Runner())


@dataclass(frozen=True, eq=False)
class Model:
    """A trained names network."""

    loss: dict[str, float]  # over whole splits
    curves: pd.DataFrame = field(repr=False)  # step, curve, loss
    theta: dict[str, Tensor] = field(repr=False)  # C, H, d, U, b, and W if it has one
    _speaker: Speaker = field(repr=False)

    @property
    def vocabulary(self) -> list[str]:
        return self._speaker.vocabulary.symbols

    def sample(
        self, count: int = 20, temperature: float = 1.0, prefix: str = "", seed: int = 1
    ) -> list[str]:
        s = read_link(
            "generate", count=count, temperature=temperature, prefix=prefix, seed=seed
        ).settings
        spelt = self._speaker.vocabulary.spell(s.prefix).name
        return self._speaker.invent(s.count, s.seed, s.temperature, spelt)

    def score(self, name: str) -> float:
        """The mean loss over the name's letters and its end."""
        spelt = self._speaker.vocabulary.spell(read_link("generate", name=name).settings.name)
        return float(self._speaker.trace(spelt.name).surprise.mean())


def train(
    link: str = "training",
    *,
    names_file: FilePath | None = None,
    column: str | None = None,
    **settings: Any,
) -> Model:
    """Train the names network. Raises `Problem` on a bad setting, or if the run diverges."""
    digests = {key: corpus.digest for key, corpus in load_files(names_file, None, column).items()}
    training = Training.of(read_link(link, **settings | digests).settings)
    log, end = complete(training)
    learner = trained_learner(end)
    assert end.final
    curves = pd.DataFrame(curve_rows(log, end), columns=["step", "curve", "loss"])
    theta = {name: learner.theta[name].clone() for name in learner.theta.shapes}
    return Model(end.final.loss, curves, theta, speaker(learner, training.split.dataset))
